import type { ReactNode } from 'react';
import type { z } from 'zod';
import { ImageField } from '../content/image-field.tsx';
import { CONFIG_FIELDS, CONFIG_VALUES } from '../text/config-fields.ts';
import { language, t } from '../text/language.ts';
import { Check, Field, Select, type FieldKind } from './fields.tsx';

type Schema = z.core.JSONSchema.JSONSchema;

export interface ConfigField {
  readonly name: string;
  readonly schema: Schema;
  readonly required: boolean;
}

/** Of alternatives, such as a webhook or a token, every field is offered and none is required. */
export function fieldsOf({ properties = {}, required = [], anyOf }: Schema): ConfigField[] {
  if (!anyOf)
    return Object.entries(properties).map(([name, schema]) => ({
      name,
      schema: schema as Schema,
      required: required.includes(name),
    }));
  return [...new Map(anyOf.flatMap(fieldsOf).map((field) => [field.name, { ...field, required: false }])).values()];
}

function kindOf({ type }: Schema): FieldKind {
  return type === 'object' ? 'json' : type === 'number' || type === 'integer' ? 'number' : 'text';
}

/** The fields of a platform's `config`, drawn from the schema that checks it. */
export function ConfigFields({
  fields,
  secrets,
}: {
  fields: readonly ConfigField[];
  secrets: readonly string[];
}): ReactNode {
  return fields.map(({ name, schema, required }) => {
    const [label = name, chinese] = CONFIG_FIELDS[name] ?? [];
    const hint = (language === 'zh' && chinese) || schema.description?.replaceAll('`', '');
    const common = { name: `config.${name}`, label, hint, required };
    if (name === 'cover') return <ImageField key={name} name={common.name} label={label} />;
    if (schema.type === 'boolean') return <Check key={name} {...common} />;
    if (schema.enum) {
      const options = Object.fromEntries(
        schema.enum.map(String).map((value) => [value, CONFIG_VALUES[value] ?? value]),
      );
      return <Select key={name} {...common} options={options} blank={t('Default', '默认')} />;
    }
    // A robot's address is a secret too, but it is pasted wrongly too often to hide while it is typed.
    return <Field key={name} {...common} kind={secrets.includes(name) && name !== 'url' ? 'secret' : kindOf(schema)} />;
  });
}
