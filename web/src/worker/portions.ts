/** How many workers share a job, and how much each takes at a time. */

/** Each holds its own copy of the baked level, so more would cost more memory than they save time. */
const MOST_WORKERS = 8;
/** Short enough that results stream and a cancel is prompt. */
const CHUNK_MILLISECONDS = 40;

export function workerCount() {
  const cores = navigator.hardwareConcurrency || 2;
  return Math.min(MOST_WORKERS, cores > 2 ? cores - 1 : cores);
}

/** The last chunk had `size` items and took so long. */
export function nextChunkSize(size: number, milliseconds: number) {
  return Math.max(1, Math.ceil(size * Math.min(3, CHUNK_MILLISECONDS / Math.max(1, milliseconds))));
}
