export type InTurn = <Result>(key: string, work: () => Promise<Result>) => Promise<Result>

/** Work under one key is done one piece at a time, in the order asked. */
export function createTurns(): InTurn {
  const lastTurns = new Map<string, Promise<unknown>>()
  return (key, work) => {
    const turn = (lastTurns.get(key) ?? Promise.resolve()).then(work, work).finally(() => {
      if (lastTurns.get(key) === turn) lastTurns.delete(key)
    })
    lastTurns.set(key, turn)
    return turn
  }
}
