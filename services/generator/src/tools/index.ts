export { checkTools, withTools, type AllowedTool } from './allowed.ts';
export { serveToolServers } from './api.ts';
export { ToolFailure } from './connection.ts';
export { toolMigrations } from './tables.ts';
