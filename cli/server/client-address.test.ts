import { expect, test } from 'vitest'
import { clientAddress } from './client-address'

test.each([
  ['::ffff:192.0.2.1', undefined, '192.0.2.1'],
  ['192.0.2.1', '198.51.100.7', '192.0.2.1'],
  ['127.0.0.1', '198.51.100.7, 192.0.2.1:50123, 10.0.0.2', '192.0.2.1'],
  ['::1', '10.0.0.9', '10.0.0.9'],
  ['10.0.0.2', 'unknown, ', '10.0.0.2'],
  ['10.0.0.2', '[2001:DB8::1]:443', '2001:db8:0:0::/64'],
  ['2001:db8:0:0:a:b:c:d', undefined, '2001:db8:0:0::/64'],
  ['fe80::1%eth0', undefined, 'fe80:0:0:0::/64'],
  [undefined, undefined, undefined],
])('from %s, forwarded for %s, the client is %s', (peer, forwardedFor, client) => {
  expect(clientAddress(peer, forwardedFor)).toBe(client)
})
