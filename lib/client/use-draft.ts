import { useCallback, useMemo, useSyncExternalStore } from 'react'
import { useViewer } from './viewer'

const listeners = new Set<() => void>()
/** Drafts that storage refused, because it is full or turned off. They last until a reload. */
const unsaved = new Map<string, string | null>()

function subscribe(notify: () => void): () => void {
  listeners.add(notify)
  window.addEventListener('storage', notify)
  return () => {
    listeners.delete(notify)
    window.removeEventListener('storage', notify)
  }
}

function load(key: string): string | null {
  if (unsaved.has(key)) return unsaved.get(key) ?? null
  try {
    return localStorage.getItem(key)
  } catch {
    return null
  }
}

function save(key: string, json: string | null): void {
  try {
    if (json === null) localStorage.removeItem(key)
    else localStorage.setItem(key, json)
    unsaved.delete(key)
  } catch {
    unsaved.set(key, json)
  }
  for (const notify of listeners) notify()
}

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
