import { expect, it } from 'vitest';
import { renderSlot } from './template.ts';

it.for([
  ['America/New_York', 'date', '2027-01-05 00:00'],
  ['America/New_York', 'due_at', '2027-01-05 07:00'],
  ['America/New_York', '"March 14, 2027"', '2027-03-14 00:00'],
  ['America/Havana', '"2027-03-14"', '2027-03-14 01:00'],
  ['Asia/Shanghai', '"now"', '2027-01-05 20:00'],
  ['Asia/Shanghai', '"2027/2/6 9:00"', '2027-02-06 09:00'],
  ['Asia/Shanghai', '"2027-02-06T09:00"', '2027-02-06 09:00'],
  ['Asia/Shanghai', '"2027-02-06T09:00:00-05:00"', '2027-02-06 22:00'],
  ['Asia/Shanghai', 'due_at | date: "%s" | plus: 86400', '2027-01-06 20:00'],
  ['Asia/Shanghai', '"soon"', 'soon'],
])('in %s, dates %s as %s', ([timezone, value, text]) => {
  const schedule: any = { id: 's', timezone, title: 'T', template: `{{ ${value} | date: "%F %H:%M" }}`, channels: [] };
  expect(renderSlot(schedule, 'slot', new Date('2027-01-05T12:00Z'))).toMatchObject([{ post: { text } }]);
});

it.for([
  ['{{ due_at | date: "%A %B, %c, %x %X %%c" }}', 'Tuesday January, Tue Jan  5 20:00:00 2027, 01/05/27 20:00:00 %c'],
  ['{% assign day = due_at | date: "%w" | plus: 0 %}星期{{ "日一二三四五六" | slice: day }}', '星期二'],
  ['\n\u3000\u3000首段缩进\n', '\u3000\u3000首段缩进'],
])('renders %j the same on any host', ([template, text]) => {
  const schedule: any = { id: 's', timezone: 'Asia/Shanghai', title: 'T', template, channels: [] };
  expect(renderSlot(schedule, 'slot', new Date('2027-01-05T12:00Z'))).toMatchObject([{ post: { text } }]);
});
