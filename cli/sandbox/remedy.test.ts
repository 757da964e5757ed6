import { expect, it } from 'vitest'
import { remedyFor } from './remedy'

const MACHINE = { confiner: null, system: 'ID=debian', isContainer: false, restrictsNamespaces: false }

it.each([
  ['Debian', {}, /^sudo apt-get install -y bubblewrap$/],
  ['Rocky Linux', { system: 'ID="rocky"\nID_LIKE="rhel centos fedora"' }, /^sudo dnf install/],
  [
    'Ubuntu 24.04 without bubblewrap',
    { restrictsNamespaces: true },
    /apt-get install.* && .*apparmor_parser -r/,
  ],
  [
    'Ubuntu 24.04',
    { restrictsNamespaces: true, confiner: '/usr/bin/bwrap' },
    /^echo .*"\/usr\/bin\/bwrap".*userns/,
  ],
  [
    'Docker',
    { isContainer: true, confiner: '/usr/bin/bwrap' },
    /^docker run --security-opt seccomp=unconfined/,
  ],
])('names the command that fixes the sandbox on %s', (_name, machine, expected) => {
  expect(remedyFor({ ...MACHINE, ...machine })).toMatch(expected)
})
