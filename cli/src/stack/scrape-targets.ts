import { writeJson } from './files.ts';
import { LOOPBACK } from './ports.ts';

/** Keeps a file for Prometheus's `file_sd_configs` up to date with the health ports that the children report. */
export function scrapeTargets(file: string): (child: string, message: unknown) => void {
  const ports = new Map<string, number>();
  return (child, message) => {
    const { healthPort } = message as { healthPort?: number };
    if (healthPort === undefined) return;
    ports.set(child, healthPort);
    // A port changes with each restart; the label keeps the series whole.
    writeJson(
      file,
      [...ports].map(([instance, port]) => ({ targets: [`${LOOPBACK}:${port}`], labels: { instance } })),
    );
  };
}
