import 'uplot/dist/uPlot.min.css';
import { useEffect, useRef, type ReactNode } from 'react';
import uPlot from 'uplot';
import { useIsDark } from '../frame/theme.ts';
import { formatRate, formatTime } from '../text/format.ts';
import { t } from '../text/language.ts';

interface Props {
  points: readonly { key: string; effective_rate: number | null }[] | undefined;
  since: string;
  by: 'hour' | 'day';
  target: number | undefined;
}

const PERIOD_S = { hour: 3600, day: 86_400 };

export default function RateChart({ points, since, by, target }: Props): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  const isDark = useIsDark();
  useEffect(() => {
    const element = box.current;
    if (!element || !points || target === undefined) return undefined;
    const rated = points.filter(({ effective_rate }) => effective_rate !== null);
    const times = rated.map(({ key }) => Date.parse(key) / 1000);
    const rates = rated.map(({ effective_rate }) => effective_rate ?? 0);
    const chart = new uPlot(optionsFor(element, { since, by, target }, rates), [times, rates], element);
    const resizing = new ResizeObserver(() =>
      chart.setSize({ width: element.clientWidth, height: element.clientHeight }),
    );
    resizing.observe(element);
    return () => {
      resizing.disconnect();
      chart.destroy();
    };
  }, [points, since, by, target, isDark]);

  const figures = points?.map(({ key, effective_rate }) => `${formatTime(key)} ${formatRate(effective_rate)}`) ?? [];
  return (
    <div
      ref={box}
      className="chart"
      role="img"
      aria-label={`${t('Effective rate over time', '有效执行率走势')}. ${figures.join('; ')}`}
    />
  );
}

function optionsFor(
  box: HTMLElement,
  { since, by, target }: Omit<Props, 'points'> & { target: number },
  rates: number[],
): uPlot.Options {
  const style = getComputedStyle(box);
  const colour = (name: string): string => style.getPropertyValue(name);
  const axis = { stroke: colour('--muted'), font: `11px ${style.fontFamily}`, ticks: { show: false } };
  const floor = Math.max(0, Math.floor(Math.min(target - 0.01, ...rates) * 10) / 10);
  const steps = (by === 'day' ? [1, 2, 7, 14] : [1, 2, 3, 6, 12]).map((count) => count * PERIOD_S[by]);

  function drawTarget(chart: uPlot): void {
    const { ctx, bbox } = chart;
    const y = chart.valToPos(target, 'y', true);
    ctx.save();
    ctx.strokeStyle = colour('--bad');
    ctx.lineWidth = uPlot.pxRatio;
    ctx.setLineDash([4 * uPlot.pxRatio, 4 * uPlot.pxRatio]);
    ctx.stroke(new Path2D(`M${bbox.left} ${y}h${bbox.width}`));
    ctx.restore();
  }

  function tellPoint({ cursor: { idx }, data: [times], over }: uPlot): void {
    const at = times[idx ?? -1];
    over.title = at === undefined ? '' : `${formatTime(at * 1000)}  ${formatRate(rates[idx ?? -1] ?? null)}`;
  }

  return {
    width: box.clientWidth,
    height: box.clientHeight,
    padding: [10, 16, 0, 0],
    legend: { show: false },
    cursor: { x: false, y: false, drag: { x: false } },
    scales: { x: { range: [Date.parse(since) / 1000 - PERIOD_S[by], Date.now() / 1000] }, y: { range: [floor, 1] } },
    axes: [
      {
        ...axis,
        size: 28,
        space: 70,
        incrs: steps,
        grid: { show: false },
        values: (_chart, ticks) => ticks.map((at) => formatTime(at * 1000, by === 'day' ? 'day' : 'clock')),
      },
      {
        ...axis,
        size: 48,
        grid: { stroke: colour('--line'), width: 1 },
        values: (_chart, ticks) => ticks.map(formatRate),
      },
    ],
    series: [{}, { stroke: colour('--accent'), width: 2, points: { show: true, size: 5, fill: colour('--accent') } }],
    hooks: { draw: [drawTarget], setCursor: [tellPoint] },
  };
}
