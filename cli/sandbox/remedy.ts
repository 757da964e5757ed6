import { existsSync, readFileSync } from 'node:fs'
import { shellWord } from '../connect/shell-word'

/** What decides how a machine gets a working sandbox. */
export interface Machine {
  /** The path of `bwrap`, or null when there is none. */
  confiner: string | null
  /** The text of /etc/os-release. */
  system: string
  isContainer: boolean
  /** Ubuntu 24.04 and later let a program make a user namespace only if an AppArmor profile says so. */
  restrictsNamespaces: boolean
}

const INSTALLERS: readonly (readonly [system: RegExp, command: string])[] = [
  [/\b(fedora|rhel|centos)\b/, 'sudo dnf install -y bubblewrap'],
  [/\barch\b/, 'sudo pacman -S bubblewrap'],
  [/\balpine\b/, 'sudo apk add bubblewrap'],
  [/suse\b/, 'sudo zypper install bubblewrap'],
]

const DOCKER_FLAGS = ['seccomp', 'apparmor', 'systempaths']
  .map((name) => `--security-opt ${name}=unconfined`)
  .join(' ')

export function thisMachine(confiner: string | null): Machine {
  const read = (path: string): string => (existsSync(path) ? readFileSync(path, 'utf8') : '')
  return {
    confiner,
    system: read('/etc/os-release'),
    isContainer: ['/.dockerenv', '/run/.containerenv'].some(existsSync),
    restrictsNamespaces: read('/proc/sys/kernel/apparmor_restrict_unprivileged_userns').trim() === '1',
  }
}

/** The one command that would make the sandbox work on a Linux machine where its trial failed. */
export function remedyFor({ confiner, system, isContainer, restrictsNamespaces }: Machine): string {
  const names = system
    .split('\n')
    .filter((line) => /^ID(_LIKE)?=/.test(line))
    .join(' ')
  const install =
    INSTALLERS.find(([pattern]) => pattern.test(names))?.[1] ?? 'sudo apt-get install -y bubblewrap'
  if (isContainer) return confiner ? `docker run ${DOCKER_FLAGS} IMAGE` : install
  if (restrictsNamespaces) {
    const profile = `abi <abi/4.0>, profile actgate-bwrap "${confiner ?? '/usr/bin/bwrap'}" flags=(unconfined) { userns, }`
    const file = '/etc/apparmor.d/actgate-bwrap'
    const allow = `echo ${shellWord(profile)} | sudo tee ${file} && sudo apparmor_parser -r ${file}`
    return confiner ? allow : `${install} && ${allow}`
  }
  return confiner
    ? 'sudo sysctl --ignore -w kernel.unprivileged_userns_clone=1 user.max_user_namespaces=15000'
    : install
}
