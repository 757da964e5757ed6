import type { Transact, Transaction } from '../connection'

type Delegates = Record<string | symbol, Record<string | symbol, (query: unknown) => unknown>>

/**
 * A client for one transaction, which has Prisma start its own only when a query first needs it. Most decisions use plain
 * SQL alone, and starting Prisma's transaction would add a tenth to their cost. Call `release` when the work has ended.
 */
export function lazyPrisma(start: Transact): { tx: Transaction; release(): void } {
  let release = (): void => {}
  const released = new Promise<void>((resolve) => {
    release = resolve
  })
  let started: Promise<Delegates> | undefined
  function delegates(): Promise<Delegates> {
    started ??= new Promise((resolve, reject) => {
      start((tx) => {
        resolve(tx as unknown as Delegates)
        return released
      }).catch(reject)
    })
    return started
  }
  const delegateOf = (model: string | symbol): object =>
    new Proxy(
      {},
      { get: (_, method) => async (query: unknown) => (await delegates())[model]?.[method]?.(query) },
    )
  return { tx: new Proxy({} as Transaction, { get: (_, model) => delegateOf(model) }), release }
}
