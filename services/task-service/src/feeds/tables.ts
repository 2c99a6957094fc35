import type { Migrations } from '@countersign/database';

/** The most events in a row of `feed`. At 12 bytes each, they stay in the row's own page. */
export const EVENTS_PER_ROW_MAX = 128;

/**
 * Sequences do not follow commit order, so a writer only notes its events in `feed_pending`, one row per statement.
 * `number_events` gives positions to the notes that have committed, so a late commit gets a late position. A note
 * takes its id while its tickets are locked, which keeps each ticket's events in order. Unlike a cursor on
 * transaction ids, this waits for no open transaction, and survives a dump and restore.
 */
export const feedMigrations: Migrations = {
  '0040_feed': `
    create table feed_pending (
      id bigint generated always as identity primary key,
      task_ids bigint[] not null,
      seqs integer[] not null
    ) with (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 1000);
    -- Rows live for seconds, so compressing them would only cost time.
    alter table feed_pending alter task_ids set storage external, alter seqs set storage external;

    create table feed (
      last_position bigint primary key,
      task_ids bigint[] not null,
      seqs integer[] not null
    );

    create function note_events() returns trigger language plpgsql set search_path from current as $$
    begin
      insert into feed_pending (task_ids, seqs) select array_agg(task_id), array_agg(seq) from added having count(*) > 0;
      return null;
    end $$;
    create trigger joins_feed after insert on task_event referencing new table as added
      for each statement execute function note_events();

    -- Returns the last position. As one statement, it leaves a frozen replica no chance to keep the lock.
    create function number_events() returns bigint language plpgsql
    set search_path from current set enable_seqscan = off as $$
    begin
      if exists (select from feed_pending) then
        perform pg_advisory_xact_lock('feed'::regclass::oid::bigint);
        with taken as (delete from feed_pending where id > 0 returning *),
        pieces as (
          select id, start, task_ids[start : start + ${EVENTS_PER_ROW_MAX - 1}], seqs[start : start + ${EVENTS_PER_ROW_MAX - 1}]
          from taken, generate_series(1, cardinality(seqs), ${EVENTS_PER_ROW_MAX}) start)
        insert into feed
        select (select coalesce(max(last_position), 0) from feed) + sum(cardinality(seqs)) over (order by id, start),
          task_ids, seqs
        from pieces;
      end if;
      return (select coalesce(max(last_position), 0) from feed);
    end $$;`,
};

/**
 * For the transaction that loads a backup. Readers hold positions that the backup lacks, so an empty row moves the
 * feed past them all. It goes by the clock, at 100,000 positions a second, since one backup may be restored twice.
 */
export const FEED_AFTER_RESTORE = `
  insert into ledger.feed
  select greatest(max(last_position) + 1, extract(epoch from clock_timestamp()) * 100000), '{}', '{}' from ledger.feed;`;
