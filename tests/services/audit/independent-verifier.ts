// Follows docs/reference/tape.md and shares no code with Actgate, to show that the page is enough to write a verifier.
import assert from 'node:assert/strict'
import { createHash, subtle } from 'node:crypto'

function canonical(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(canonical).join(',')}]`
  if (value === null || typeof value !== 'object') return JSON.stringify(value)
  const members = Object.entries(value).sort(([one], [other]) => (one < other ? -1 : 1))
  return `{${members.map(([key, member]) => `${JSON.stringify(key)}:${canonical(member)}`).join(',')}}`
}

function parse(line: string, fields: string) {
  const value = JSON.parse(line)
  const colons = (json: string) => json.replace(/"(\\.|[^"\\])*"/g, '').split(':').length
  assert.equal(colons(line), colons(JSON.stringify(value)), 'a key twice')
  assert.deepEqual(Object.keys(value).sort(), fields.split(' ').sort())
  return value
}

/** The verified head. Throws on any fault. */
export async function verifyIndependently(text: string, trustedKey: string) {
  const lines = text.split('\n').filter((line) => line.trim())
  const last = lines.pop() ?? ''
  const head = { tape_id: 'administration', seq: 0, hash: '0'.repeat(64) }
  for (const line of lines) {
    const { hash, ...event } = parse(line, 'event_id seq timestamp event_type actor details prev_hash hash')
    head.seq += 1
    assert.equal(event.seq, head.seq)
    assert.equal(event.event_id, `event_${String(head.seq).padStart(6, '0')}`)
    assert.equal(event.prev_hash, head.hash)
    assert.equal(hash, createHash('sha256').update(canonical(event)).digest('hex'))
    if (head.seq === 1 && event.event_type === 'mode_resolved') head.tape_id = event.details.run_id
    head.hash = hash
  }

  const { signature, ...checkpoint } = parse(last, 'format version created_at tapes public_key signature')
  assert.deepEqual([checkpoint.format, checkpoint.version], ['actgate-checkpoint', 1])
  assert.deepEqual(checkpoint.tapes, [head])
  assert.equal(checkpoint.public_key, trustedKey)
  const key = await subtle.importKey('raw', Buffer.from(trustedKey, 'base64'), 'Ed25519', false, ['verify'])
  const signed = Buffer.from(canonical(checkpoint))
  assert.ok(await subtle.verify('Ed25519', key, Buffer.from(signature, 'base64'), signed))
  return head
}
