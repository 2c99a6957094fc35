import { Stamp } from 'lucide-react';
import type { ReactNode } from 'react';
import { listReviews } from '@countersign/contracts';
import { pathTo } from '../data/address.ts';
import { useList } from '../data/api.ts';
import { t } from '../text/language.ts';
import { WORDS } from '../text/words.ts';
import { Badge, When, Who } from '../ui/marks.tsx';
import { Empty, Page, type Place } from '../ui/page.tsx';
import { List } from '../ui/table.tsx';

export const REVIEWS: Place = ['/reviews', t('Reviews', '审稿')];

export function ReviewList(): ReactNode {
  return (
    <Page title={REVIEWS[1]}>
      <List
        from={useList(listReviews, { query: {} })}
        keyOf={({ task_code }) => task_code}
        href={({ task_code }) => pathTo('reviews', task_code)}
        empty={
          <Empty icon={Stamp} title={t('No post waits for approval.', '没有待审的稿件。')}>
            <p>
              {t(
                'A schedule with reviewers brings each post here before it goes out.',
                '设置了审稿人的计划，每条内容发出前都会先到这里。',
              )}
            </p>
          </Empty>
        }
        columns={[
          [
            WORDS.title,
            ({ texts, revision }) => (
              <>
                <span>{texts[0]?.post.title}</span>
                {revision > 1 && <Badge>{t(`Revision ${revision}`, `第 ${revision} 稿`)}</Badge>}
              </>
            ),
            'main',
          ],
          [WORDS.schedule, ({ schedule }) => schedule],
          [t('Reviewer', '审稿人'), ({ reviewer }) => <Who id={reviewer} />],
          [t('Goes out', '发布时间'), ({ due_at }) => <When at={due_at} />],
          [t('Approve by', '审稿截止'), ({ deadline }) => <When at={deadline} />, 'minor'],
        ]}
      />
    </Page>
  );
}
