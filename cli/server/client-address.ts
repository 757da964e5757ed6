import { BlockList, isIP } from 'node:net'

const NEARBY = new BlockList()
for (const range of ['127.0.0.0/8', '10.0.0.0/8', '172.16.0.0/12', '192.168.0.0/16', '::1/128', 'fc00::/7']) {
  const [network = '', bits] = range.split('/')
  NEARBY.addSubnet(network, Number(bits), familyOf(network))
}

/**
 * The address against which wrong passwords are counted: the last public address in the chain of proxies, or the first
 * address if all are private. Only a proxy on a private network is trusted to name its caller in X-Forwarded-For.
 */
export function clientAddress(
  peer: string | undefined,
  forwardedFor: string | undefined,
): string | undefined {
  const hops = [...(forwardedFor?.split(',') ?? []), peer ?? ''].map(plainAddress).filter(isIP)
  const client = hops.findLast((hop) => !NEARBY.check(hop, familyOf(hop))) ?? hops[0]
  return client && isIP(client) === 6 ? networkOf(client) : client
}

function familyOf(address: string): 'ipv4' | 'ipv6' {
  return isIP(address) === 6 ? 'ipv6' : 'ipv4'
}

/** Some proxies add a port, and a socket that takes both families wraps IPv4 in IPv6. */
function plainAddress(hop: string): string {
  return hop
    .trim()
    .replace(/^\[(.*)\](:\d+)?$/, '$1')
    .replace(/^(?:::ffff:)?([\d.]+)(:\d+)?$/i, '$1')
    .replace(/%.*/, '')
}

/** The /64 network of an IPv6 address. One subscriber usually has a whole /64, so its addresses count as one client. */
function networkOf(address: string): string {
  const canonical = new URL(`http://[${address}]`).hostname.slice(1, -1)
  const [head = [], tail = []] = canonical.split('::').map((part) => part.split(':').filter(Boolean))
  const groups = [...head, ...Array(8 - head.length - tail.length).fill('0'), ...tail]
  return `${groups.slice(0, 4).join(':')}::/64`
}
