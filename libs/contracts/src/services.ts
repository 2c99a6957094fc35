export const SERVICE_NAMES = ['task-service', 'scheduler', 'generator', 'dispatcher', 'confirmer', 'gateway'] as const;
export type ServiceName = (typeof SERVICE_NAMES)[number];
