import { lazy, Suspense, type ReactNode } from 'react';
import { Link } from 'wouter';
import { navigate } from 'wouter/use-browser-location';
import { approveReviews, editContent, getContent, getTask, Refusal } from '@countersign/contracts';
import type { ContentEdit, Revision, RevisionText, TicketWithEvents } from '@countersign/contracts';
import { PostPreview, Sources } from '../content/post.tsx';
import { pathTo, useIdInPath, withQuery } from '../data/address.ts';
import { api, useRead } from '../data/api.ts';
import { t } from '../text/language.ts';
import { localised } from '../text/refusals.ts';
import { WORDS } from '../text/words.ts';
import { ActButton } from '../ui/button.tsx';
import { FormDialog } from '../ui/dialog.tsx';
import { Field } from '../ui/fields.tsx';
import { Badges, Status, Text, When, Who } from '../ui/marks.tsx';
import { Facts, Fold, Loaded, Notice, Page } from '../ui/page.tsx';
import { REVIEWS } from './review-list.tsx';

const Changes = lazy(() => import('./changes.tsx'));

export function ReviewPage(): ReactNode {
  const task_code = useIdInPath();
  const [, schedule = '', slot = ''] = /^review:([^:]+):(.+):\d+$/.exec(task_code) ?? [];
  const content = useRead(getContent, { params: { schedule, slot } });
  const stored = useRead(getTask, { params: { task_code } });
  return (
    <Page title={schedule || task_code} parent={REVIEWS}>
      <Loaded from={content}>
        {({ revisions, state }) => {
          const at = revisions.findIndex(({ review }) => review === task_code);
          const [revision, earlier, latest] = [revisions[at], revisions[at + 1], revisions[0]];
          if (!revision)
            return <Notice tone="warn">{t('This slot has no such revision.', '这个时段没有这一稿。')}</Notice>;
          return (
            <div className="split">
              <div className="stack loose">
                {at > 0 && latest?.review && (
                  <Notice tone="warn">
                    <Link className="link" href={pathTo('reviews', latest.review)}>
                      {t('A later revision has replaced this one.', '已有更新的一稿取代了它。')}
                    </Link>
                  </Notice>
                )}
                {revision.texts.map((text) => (
                  <Proposed
                    key={text.channels.join()}
                    revision={revision}
                    text={text}
                    earlier={earlier}
                    mayEdit={at === 0 && state === 'in_review'}
                  />
                ))}
                {revision.skipped.map(({ channels, reason }) => (
                  <Notice key={channels.join()} tone="warn">{`${channels.join(', ')}: ${localised(reason)}`}</Notice>
                ))}
              </div>
              <Loaded from={stored}>{(ticket) => <Verdict revision={revision} ticket={ticket} />}</Loaded>
            </div>
          );
        }}
      </Loaded>
    </Page>
  );
}

interface ProposedProps {
  revision: Revision;
  text: RevisionText;
  earlier: Revision | undefined;
  mayEdit: boolean;
}

function Proposed({ revision, text: { channels, post, writing }, earlier, mayEdit }: ProposedProps): ReactNode {
  const { schedule, slot, content_sha256 } = revision;
  const [channel = ''] = channels;
  const before = earlier?.texts.find((text) => text.channels.includes(channel))?.post;
  async function edit(body: ContentEdit): Promise<void> {
    const { review } = await api.call(editContent, { params: { schedule, slot }, body });
    navigate(review ? pathTo('reviews', review) : REVIEWS[0]);
  }
  const initial = {
    based_on: content_sha256,
    channel,
    title: post.title,
    text: post.text,
    digest: post.article?.digest,
  };
  return (
    <section className="section">
      <header>
        <h2>
          <Badges of={channels} />
        </h2>
        {mayEdit && (
          <FormDialog<ContentEdit>
            title={WORDS.edit}
            wide
            initial={initial}
            submit={t('Save as a new revision', '保存为新一稿')}
            send={edit}
          >
            <Field name="title" label={WORDS.title} required />
            {post.article && <Field name="digest" label={t('Digest', '摘要')} required={!!post.article.digest} />}
            <Field
              name="text"
              kind="prose"
              rows={14}
              label={t('Text', '正文')}
              hint={t('Someone else must approve what you edit.', '你改过的稿子须由别人来审。')}
              required
            />
          </FormDialog>
        )}
      </header>
      <div className="card">
        <PostPreview post={post} />
      </div>
      {before && (
        <Fold open title={t(`Changes from revision ${earlier?.revision}`, `与第 ${earlier?.revision} 稿的差异`)}>
          <div className="card">
            <Suspense>
              <Changes before={before} after={post} />
            </Suspense>
          </div>
        </Fold>
      )}
      <Sources writing={writing} />
    </section>
  );
}

function Verdict({ revision, ticket }: { revision: Revision; ticket: TicketWithEvents }): ReactNode {
  const { task_code, next_moves } = ticket;
  const { content_sha256, schedule } = revision;
  async function approve(): Promise<string> {
    const { items } = await api.call(approveReviews, { body: { items: [{ task_code, content_sha256 }] } });
    const error = items[0]?.error;
    if (error) throw new Refusal(409, error.code, error.message);
    return t('Approved.', '已通过。');
  }
  const [giveBack, drop] = [t('Return', '退回'), t('Do not post it', '不发了')];
  const returned = ticket.events.findLast(({ action }) => action === 'return');
  return (
    <div className="card stack">
      <Facts
        of={[
          [WORDS.status, <Status of={ticket.status} />],
          [t('Revision', '稿次'), revision.revision],
          [t('Edited by', '修改人'), revision.editor && <Who id={revision.editor} />],
          [t('Reviewer', '审稿人'), <Who id={ticket.acceptor} />],
          [WORDS.due, <When at={ticket.due_at} />],
          [t('Returned for', '退回原因'), returned?.reason && <Text>{returned.reason}</Text>],
          [
            t('Runs', '发布记录'),
            ticket.status === 'accepted' && (
              <Link className="link" href={withQuery('/runs', { schedule })}>
                {schedule}
              </Link>
            ),
          ],
        ]}
      />
      {next_moves.includes('accept') && (
        <div className="actions">
          <ActButton tone="primary" act={approve}>
            {t('Approve', '通过')}
          </ActButton>
          <FormDialog<{ reason: string }>
            title={giveBack}
            submit={giveBack}
            send={(details) => api.act(ticket, 'return', details)}
          >
            <Field name="reason" kind="prose" label={WORDS.reason} required />
          </FormDialog>
        </div>
      )}
      {next_moves.includes('cancel') && (
        <div className="actions">
          <FormDialog<{ reason: string }>
            title={drop}
            submit={drop}
            tone="danger"
            send={(details) => api.act(ticket, 'cancel', details)}
          >
            <Field name="reason" label={WORDS.reason} required />
          </FormDialog>
        </div>
      )}
    </div>
  );
}
