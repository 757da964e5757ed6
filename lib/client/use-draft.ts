import { useCallback, useMemo, useSyncExternalStore } from 'react'
import { load, save, subscribe } from './storage'
import { useViewer } from './viewer'

function parse<Value>(json: string | null, emptyJson: string): Value {
  try {
    return JSON.parse(json ?? emptyJson)
  } catch {
    return JSON.parse(emptyJson)
  }
}

type SetDraft<Value> = (next: Value | ((current: Value) => Value)) => void

/** State that survives a reload and is shared by a person's tabs. Setting it to `empty` forgets it. */
export function useDraft<Value>(name: string, empty: Value): [Value, SetDraft<Value>] {
  const key = `actgate:draft:${useViewer().id}:${name}`
  const emptyJson = JSON.stringify(empty)
  const json = useSyncExternalStore(
    subscribe,
    () => load(key),
    () => null,
  )
  const value = useMemo(() => parse<Value>(json, emptyJson), [json, emptyJson])
  const setValue = useCallback<SetDraft<Value>>(
    (next) => {
      const nextJson = JSON.stringify(next instanceof Function ? next(parse(load(key), emptyJson)) : next)
      save(key, nextJson === emptyJson ? null : nextJson)
    },
    [key, emptyJson],
  )
  return [value, setValue]
}
