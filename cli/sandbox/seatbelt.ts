import type { Job } from './job'

/** What programs need in order to start: the user's name, the time zone and the system log. */
const SERVICES = [
  'com.apple.system.opendirectoryd.libinfo',
  'com.apple.system.opendirectoryd.membership',
  'com.apple.system.notification_center',
  'com.apple.system.logger',
  'com.apple.bsd.dirhelper',
]

const DEVICES = ['/dev/null', '/dev/zero', '/dev/stdout', '/dev/stderr', '/dev/dtracehelper']

function filters(kind: 'subpath' | 'literal' | 'global-name', names: readonly string[]): string {
  return names.map((name) => `(${kind} "${name.replace(/["\\]/g, '\\$&')}")`).join(' ')
}

/**
 * The profile for macOS's `sandbox-exec`. It has no overlays, so only the scratch folder and the named outputs are
 * writable. Its loopback is the machine's own, so the command gets no network at all.
 */
export function seatbeltProfile({ scratch, keep, hidden, root }: Job): string {
  const writable = [scratch, ...keep.map(({ path }) => path), '/dev/fd']
  return [
    '(version 1)',
    '(deny default)',
    '(allow process-fork process-exec sysctl-read file-read* ipc-posix-sem pseudo-tty)',
    '(allow signal process-info* (target same-sandbox))',
    `(allow mach-lookup ${filters('global-name', SERVICES)})`,
    `(allow file-write* file-ioctl ${filters('subpath', writable)} ${filters('literal', DEVICES)})`,
    // Of two rules that match, the later one wins.
    ...hidden.map((folder) => `(deny file-read* ${filters('subpath', [folder])})`),
    ...(hidden.some((folder) => root.startsWith(`${folder}/`))
      ? [`(allow file-read* ${filters('subpath', [root])})`]
      : []),
  ].join('\n')
}
