import type { ReactNode } from 'react';
import { useFormContext } from 'react-hook-form';
import { Link } from 'wouter';
import { listChannels, listCollections, listModels, listToolServers, type WaivableCheck } from '@countersign/contracts';
import { OwnerField } from '../actors/owner-field.tsx';
import { ImageField, InsertImage } from '../content/image-field.tsx';
import { useChoices } from '../data/api.ts';
import { useActorIds } from '../data/choices.ts';
import { t } from '../text/language.ts';
import { WORDS } from '../text/words.ts';
import { CriteriaField, PartyFields } from '../tickets/ticket-fields.tsx';
import { Check, Choices, Field, Select } from '../ui/fields.tsx';
import { useValues } from '../ui/form.tsx';
import { Fold, Section } from '../ui/page.tsx';
import type { Draft } from './draft.ts';

const CHECKS: Record<WaivableCheck, string> = {
  no_sources: t('No sources', '没有来源'),
  unknown_link: t('Unknown links', '来历不明的链接'),
  repeat: t('A repeated post', '内容重复'),
  placeholder: t('Placeholders', '占位符'),
  reasoning: t("A model's reasoning", '模型的思考过程'),
  error_text: t('Error messages', '报错文字'),
};

export function ContentFields(): ReactNode {
  const [makes, withAgent, literal] = useFormContext<Draft>().watch(['makes', 'with_agent', 'literal']);
  const isBrief = makes === 'post' && withAgent;
  const liquid = t(
    'Markdown. {{ date }}, {{ time }} and {{ channel }} are filled in.',
    '支持 Markdown。{{ date }}、{{ time }}、{{ channel }} 会自动填入。',
  );
  return (
    <Section title={t('What', '发什么')}>
      <Field name="title" label={WORDS.title} required />
      <Field
        name="template"
        kind="prose"
        rows={7}
        label={isBrief ? t('Brief for the model', '给模型的写作要求') : t('Text', '正文')}
        hint={!literal && liquid}
        required
      />
      {makes === 'post' && !withAgent && <InsertImage into="template" />}
      {makes === 'post' && <Check name="with_agent" label={t('A model writes each post', '每次由模型撰写')} />}
      {isBrief && <AgentFields />}
    </Section>
  );
}

function AgentFields(): ReactNode {
  const models = useChoices(listModels)?.filter(({ use }) => use === 'chat');
  const collections = useChoices(listCollections)?.map(({ name }) => name) ?? [];
  const tools = useChoices(listToolServers)?.flatMap(({ id, tools }) => tools.map(({ name }) => `${id}/${name}`)) ?? [];
  const addOne = models?.length === 0 && (
    <Link className="link" href="/models">
      {t('Add a model first.', '请先添加模型。')}
    </Link>
  );
  return (
    <div className="card stack">
      <Select
        name="agent.model"
        label={t('Model', '模型')}
        options={models?.map(({ id }) => id) ?? []}
        hint={addOne}
        required
      />
      {collections.length > 0 && (
        <Choices name="agent.knowledge" label={t('Knowledge', '知识库')} options={collections} />
      )}
      <small>
        {t(
          'It needs knowledge or tools to write from, unless you do without "No sources" under Advanced.',
          '模型须依据知识库或工具来写，除非在高级设置中不做“没有来源”的检查。',
        )}
      </small>
      {tools.length > 0 && <Choices name="agent.tools" label={t('Tools', '工具')} options={tools} />}
      <Check name="agent.writes_title" label={t('It writes the title too', '标题也由模型来写')} />
      <Check
        name="agent.quiet_skip"
        label={t('With nothing to say, skip without an alert', '没有内容可发时直接跳过，不告警')}
      />
    </div>
  );
}

export function TargetFields(): ReactNode {
  const { makes, with_review, channels: chosen = [], article, owner } = useValues<Draft>();
  const channels = useChoices(listChannels);
  const { people } = useActorIds();
  const hasArticles =
    channels?.some(({ id, kind }) => kind === 'wechat_mp' && chosen.includes(id)) ||
    Object.keys(article ?? {}).length > 0;
  const addOne = channels?.length === 0 && (
    <Link className="link" href="/new-channel">
      {t('Connect a channel first.', '请先接入一个渠道。')}
    </Link>
  );
  return (
    <Section title={t('Where', '发到哪里')}>
      <Select
        name="makes"
        label={t('Each time it', '每次到期时')}
        options={{ post: t('Posts on channels', '发布到渠道'), ticket: t('Opens a ticket', '创建一张工单') }}
      />
      {makes === 'ticket' ? (
        <>
          <PartyFields under="ticket." acceptor={owner ?? ''} />
          <CriteriaField name="ticket.criteria" />
        </>
      ) : (
        <>
          <Choices
            name="channels"
            label={t('Channels', '渠道')}
            options={channels?.map(({ id }) => id) ?? []}
            hint={addOne}
          />
          {hasArticles && (
            <div className="card stack">
              <ImageField name="article.cover" label={t("The article's cover", '文章封面')} />
              <div className="pair">
                <Field name="article.author" label={t('Author', '作者')} />
                <Field name="article.digest" label={t('Digest', '摘要')} />
              </div>
            </div>
          )}
          <Check name="with_review" label={t('A person approves each post', '每次发布前须经人审稿')} />
          {with_review && (
            <div className="card stack">
              <Choices
                name="review.reviewers"
                label={t('Reviewers', '审稿人')}
                options={people}
                hint={t('The first who did not edit a post reviews it.', '由第一个没有改过稿的人来审。')}
              />
              <Field
                name="review.ahead_s"
                kind="number"
                label={t('Written ahead by, in seconds', '提前多久写好（秒）')}
                placeholder="3600"
              />
            </div>
          )}
        </>
      )}
      <Fold title={WORDS.advanced}>
        <div className="pair">
          <OwnerField hint={t('Gets its failed runs.', '发布失败时由其处理。')} />
          <Field
            name="late_s"
            kind="number"
            label={t('Skip if later than, in seconds', '迟到多久就跳过（秒）')}
            placeholder="1800"
          />
        </div>
        <div className="pair">
          <Select
            name="catch_up"
            label={t('Of several late slots, send', '多次积压时发送')}
            blank={t('Default', '默认')}
            options={{ latest: t('The latest', '最近一次'), all: t('All', '全部') }}
          />
          <Select
            name="overlap"
            label={t('If the last run has not ended', '上一次尚未结束时')}
            blank={t('Default', '默认')}
            options={{ allow: t('Send anyway', '照常发送'), skip: t('Skip', '跳过') }}
          />
        </div>
        <Field
          name="gate.banned_words"
          kind="lines"
          rows={2}
          label={t('Banned words', '违禁词')}
          hint={t('One a line. A post with one is not sent.', '每行一个。含违禁词的内容不会发出。')}
        />
        <Choices name="gate.waive" label={t('Checks to do without', '不做这些检查')} options={CHECKS} />
        <Check
          name="literal"
          label={t('Take the title and text as they are, not as templates', '标题和正文按原样使用，不当作模板')}
        />
      </Fold>
    </Section>
  );
}
