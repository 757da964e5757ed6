import { closeSync, openSync, readSync, statSync } from 'node:fs'
import type { Conversation } from '../conversation'

const MOST_BYTES_SEARCHED = 16 * 1024 * 1024

/** Looks for a compaction in what the transcript has gained, at the moments when the agent can be told. */
export function noticeCompaction(conversation: Conversation): void {
  const { type, compactionTrace } = conversation.event
  if (!compactionTrace || !['start', 'prompt', 'after_tool'].includes(type)) return
  try {
    const { size } = statSync(compactionTrace.file)
    const from = Math.max(conversation.memory.searched ?? 0, size - MOST_BYTES_SEARCHED)
    const isCompacted =
      from < size && readRange(compactionTrace.file, from, size).includes(compactionTrace.mark)
    conversation.remember({ searched: size, ...(isCompacted ? { briefingDue: 'start' } : {}) })
  } catch {
    // The client has written no transcript yet.
  }
}

function readRange(file: string, from: number, to: number): Buffer {
  const descriptor = openSync(file, 'r')
  try {
    const bytes = Buffer.alloc(to - from)
    readSync(descriptor, bytes, 0, bytes.length, from)
    return bytes
  } finally {
    closeSync(descriptor)
  }
}
