import { readFileSync } from 'node:fs'
import { expect, it } from 'vitest'
import { maskCommand, maskSecrets } from './mask'

const SECRET = 'q7Lw2Xe9Rt4Yu8Io3Pa6Sd1F'

const cases = readFileSync(new URL('fixtures/held-out.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line))

it.for(cases)('secret $secret: $value', ({ as, secret, value }) => {
  const text = value.replace('§SECRET§', SECRET)
  const masked = as === 'command' ? maskCommand(text) : maskSecrets(text)
  if (secret) expect(masked).not.toContain(SECRET)
  else expect(masked).toBe(text)
})
