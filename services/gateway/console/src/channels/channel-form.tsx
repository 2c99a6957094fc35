import type { ReactNode } from 'react';
import type { z } from 'zod';
import {
  type channelSettings,
  getChannel,
  listChannels,
  listChannelKinds,
  putChannel,
  type Channel,
  type ChannelKind,
} from '@countersign/contracts';
import { OwnerField } from '../actors/owner-field.tsx';
import { api, useRead } from '../data/api.ts';
import { requireFreshId } from '../data/fresh-id.ts';
import { t } from '../text/language.ts';
import { PROOFS, WORDS } from '../text/words.ts';
import { Check, Field, Select } from '../ui/fields.tsx';
import { Form } from '../ui/form.tsx';
import { Fold, Loaded } from '../ui/page.tsx';
import { ConfigFields, fieldsOf } from '../ui/schema-fields.tsx';

type Values = z.input<typeof channelSettings> & { id: string };

const RARE_FIELDS = ['base_url', 'idempotent', 'token_header', 'per_minute', 'timeout_s', 'msgtype', 'proof'];

interface Props {
  kind: ChannelKind;
  saved?: Channel;
  onSaved: (id: string) => void;
}

export function ChannelForm({ kind, saved, onSaved }: Props): ReactNode {
  const kinds = useRead(listChannelKinds, {});

  function valuesOf({ id, config = {}, enabled = true, confirm, owner }: Partial<Channel> = {}): Partial<Values> {
    return { id, kind, config, enabled, confirm, owner };
  }

  async function send({ id, ...body }: Values): Promise<string> {
    if (!saved) await requireFreshId(id, api.items(listChannels, { query: { limit: 1000 } }));
    await api.call(putChannel, { params: { id }, body });
    onSaved(id);
    return body.enabled ? t('The channel passed its check, and is saved.', '渠道已通过检查并保存。') : WORDS.saved;
  }

  return (
    <Loaded from={kinds}>
      {({ items }) => {
        const { config_schema = {}, secret_fields = [] } = items.find((one) => one.kind === kind) ?? {};
        const fields = fieldsOf(config_schema);
        return (
          <Form<Values>
            initial={valuesOf(saved)}
            reread={saved && (() => api.call(getChannel, { params: { id: saved.id } }).then(valuesOf))}
            submit={t('Check and save', '检查并保存')}
            send={send}
          >
            {!saved && <Field name="id" label={WORDS.id} hint={WORDS.idHint} required />}
            <ConfigFields fields={fields.filter(({ name }) => !RARE_FIELDS.includes(name))} secrets={secret_fields} />
            <Fold title={WORDS.advanced}>
              <ConfigFields fields={fields.filter(({ name }) => RARE_FIELDS.includes(name))} secrets={secret_fields} />
              <div className="pair">
                <Field
                  name="confirm.poll_s"
                  kind="number"
                  label={t('First look-up after, in seconds', '首次查证间隔（秒）')}
                  placeholder="30"
                />
                <Field
                  name="confirm.timeout_s"
                  kind="number"
                  label={t('Wait for proof, in seconds', '等待证明的时限（秒）')}
                  placeholder="1800"
                />
              </div>
              <Select
                name="confirm.accept"
                label={t('The weakest proof to accept', '可接受的最低证明')}
                blank={t('The best that the platform offers', '平台能给出的最强证明')}
                options={{ read_back: PROOFS.read_back.name, acknowledged: PROOFS.acknowledged.name }}
              />
              <OwnerField hint={t('Gets a ticket when it breaks.', '渠道出故障时会收到维修工单。')} />
              <Check name="enabled" label={t('Enabled', '启用')} />
            </Fold>
          </Form>
        );
      }}
    </Loaded>
  );
}
