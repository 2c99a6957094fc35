packages:
  - cli
  - libs/*
  - services/*
  - services/gateway/console
  - scripts
  - test

# One version of each shared library for the whole workspace.
catalog:
  '@nats-io/jetstream': ~3.4.0
  '@nats-io/transport-node': ~3.4.0
  fastify: ^5.0.0
  kysely: ~0.28.0
  lru-cache: ^11.0.0
  pg: ^8.16.0
  '@types/pg': ^8.15.0
  undici: ^7.0.0
  zod: ^4.1.0

# The tools that every package uses. They are declared in scripts/package.json: in the root manifest, npm would install
# them a second time for a git install, and `npm install` would crash on pnpm's links.
patchedDependencies:
  kafkajs@2.2.4: patches/kafkajs@2.2.4.patch

publicHoistPattern: ['@types/node', fast-check, oxfmt, oxlint, oxlint-tsgolint, tsx, typescript, vitest]

# Its binary comes as an optional dependency; the script only checks it.
allowBuilds:
  esbuild: false
