import { QueryClient, QueryObserver } from '@tanstack/react-query'
import { afterEach, expect, test, vi } from 'vitest'
import { coalesce, refresh } from './refresh'

afterEach(() => vi.useRealTimers())

test('a thousand notices cause two rounds, and none is lost', async () => {
  vi.useFakeTimers()
  const rounds = []
  const request = coalesce(async (items) => rounds.push(items), 300)
  for (let index = 0; index < 1000; index += 1) request(`run-${index % 3}`)
  await vi.runAllTimersAsync()
  expect(rounds).toEqual([['run-0'], ['run-1', 'run-2', 'run-0']])
})

test('a failed round does not stop later ones', async () => {
  vi.useFakeTimers()
  const work = vi.fn().mockRejectedValue(new Error('down'))
  const request = coalesce(work, 300)
  request('first')
  request('second')
  await vi.runAllTimersAsync()
  expect(work).toHaveBeenLastCalledWith(['second'])
})

test('a change during the first load is not missed', async () => {
  const client = new QueryClient()
  let stored = 'before'
  let answer: () => void
  const held = new Promise<void>((resolve) => {
    answer = resolve
  })
  const queryFn = async () => {
    const seen = stored
    await held
    return seen
  }
  const unsubscribe = new QueryObserver(client, { queryKey: ['run'], queryFn }).subscribe(() => {})
  stored = 'after'
  const refreshed = refresh(client, ['run'])
  answer()
  await refreshed
  expect(client.getQueryData(['run'])).toBe('after')
  unsubscribe()
})
