import { build } from 'rolldown';

/**
 * Runs each `*.built.ts` module during the build, and bundles its exports as JSON in place of its code.
 * @type {import('rolldown').Plugin}
 */
export const builtModules = {
  name: 'built-modules',
  load: {
    filter: { id: /\.built\.ts$/ },
    async handler(id) {
      const { output } = await build({ input: id, platform: 'node', write: false });
      const exported = await import(`data:text/javascript,${encodeURIComponent(output[0].code)}`);
      return Object.entries(exported)
        .map(([name, value]) => `export const ${name} = JSON.parse(${JSON.stringify(JSON.stringify(value))});`)
        .join('\n');
    },
  },
};
