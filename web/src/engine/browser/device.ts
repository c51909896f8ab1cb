// How much of this device the jobs may take.

declare global {
  interface Navigator {
    /** In GiB, roughly. Not every browser tells. */
    deviceMemory?: number;
  }
}

export const MIB = 1 << 20;

const gibibytes = navigator.deviceMemory ?? 4;

/** For one job, or for all the shards of a count together. */
export const JOB_MEMORY = Math.min(gibibytes, 8) * 128 * MIB;
/** For the optimal method's table: the sizes are 100, 500 and 1000 MiB. */
export const TABLE_MEMORY = Math.max(Math.min(gibibytes, 8) * 125, 100) * MIB;

/** A shard with less would soon run out. */
const LEAST_SHARD_MEMORY = 32 * MIB;
export const CORES = Math.max(1, Math.min(navigator.hardwareConcurrency, JOB_MEMORY / LEAST_SHARD_MEMORY));
