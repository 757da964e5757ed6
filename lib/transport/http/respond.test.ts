import { expect, test } from 'vitest'
import { downloadResponse } from './respond'

async function* chunksOf(...parts: (string | Error)[]) {
  for (const part of parts) {
    if (part instanceof Error) throw part
    yield part
  }
}

test('a download that fails at once is an error, and one that fails later is cut off', async () => {
  const download = (...parts) => downloadResponse({ chunks: chunksOf(...parts) }, 'text/csv')
  expect(await (await download('a', 'b')).text()).toBe('ab')
  await expect(download(new Error('at once'))).rejects.toThrow('at once')
  await expect((await download('a', new Error('later'))).text()).rejects.toThrow('later')
})
