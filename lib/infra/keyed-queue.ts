export type KeyedQueue = <Result>(key: string, work: () => Promise<Result>) => Promise<Result>

/** Work under one key is done one piece at a time, in the order asked. */
export function createKeyedQueue(): KeyedQueue {
  const lastJobs = new Map<string, Promise<unknown>>()
  return (key, work) => {
    const job = (lastJobs.get(key) ?? Promise.resolve()).then(work, work).finally(() => {
      if (lastJobs.get(key) === job) lastJobs.delete(key)
    })
    lastJobs.set(key, job)
    return job
  }
}
