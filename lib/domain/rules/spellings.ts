import { words } from '../shell/argument'

/**
 * The spellings that mean the same, for a program or for one of its subcommands. Spaces separate the groups, and `|`
 * the spellings in one. A group that ends in `=` takes a value. `-D>-d,-f` says that one flag stands for two.
 */
const SPELLINGS: Readonly<Record<string, string>> = {
  'git push': `-f|--force -d|--delete -n|--dry-run -u|--set-upstream -o|--push-option= --all|--branches -q|--quiet
    --force-with-lease --force-if-includes --mirror>--mirror,-f --tags --prune --no-verify -v|--verbose`,
  'git commit':
    '-n|--no-verify -a|--all -m|--message= -F|--file= -s|--signoff -S|--gpg-sign --amend --no-gpg-sign',
  'git branch': '-d|--delete -f|--force -m|--move -c|--copy -r|--remotes -a|--all -D>-d,-f -M>-m,-f -C>-c,-f',
  'git tag': '-d|--delete -f|--force -a|--annotate -s|--sign -m|--message=',
  'git clean': '-f|--force -n|--dry-run -e|--exclude= -q|--quiet',
  'git checkout': '-f|--force -p|--patch -t|--track -m|--merge',
  'git switch': '-f|--force|--discard-changes -c|--create= -C|--force-create= -d|--detach',
  'git restore': '-S|--staged -W|--worktree -s|--source= -p|--patch',
  'git reset': '--hard --soft --mixed --merge --keep -p|--patch',
  'git add': '-A|--all -f|--force -u|--update -p|--patch',
  'git rm': '-f|--force --cached',
  'git rebase': '-i|--interactive -x|--exec= -f|--force-rebase --no-verify --onto=',
  'git merge': '-s|--strategy= -X|--strategy-option= --no-verify --squash --no-ff',
  'git pull': '-r|--rebase -f|--force',
  'git fetch': '-f|--force -p|--prune',
  'git stash': '-u|--include-untracked -a|--all',
  'git config': '-f|--file= -e|--edit --global --system',
  'git worktree': '-f|--force',
  'gh pr': '-d|--delete-branch -s|--squash -r|--rebase -m|--merge -R|--repo= --admin',
  'gh api': '-X|--method= -f|--raw-field= -F|--field= -H|--header=',
  rm: '-r|-R|--recursive -f|--force -d|--dir -v|--verbose --no-preserve-root',
  cp: '-r|-R|--recursive -f|--force -a|--archive -n|--no-clobber -t|--target-directory=',
  mv: '-f|--force -n|--no-clobber -t|--target-directory=',
  ln: '-s|--symbolic -f|--force',
  mkdir: '-p|--parents -m|--mode=',
  'chmod,chown,chgrp': '-R|--recursive',
  truncate: '-s|--size=',
  tee: '-a|--append',
  'sed,gsed': '-i|--in-place -e|--expression= -E|-r|--regexp-extended -n|--quiet|--silent',
  'grep,egrep,fgrep': '-r|--recursive -R|--dereference-recursive -i|--ignore-case -e|--regexp=',
  rg: '-u|--unrestricted -.|--hidden -z|--search-zip -L|--follow -e|--regexp=',
  sort: '-o|--output=',
  tar: '-x|--extract|--get -c|--create -f|--file= -C|--directory= -P|--absolute-names',
  rsync: '-a|--archive -r|--recursive -n|--dry-run -e|--rsh=',
  curl: `-X|--request= -d|--data|--data-raw|--data-binary|--data-ascii= -F|--form= -T|--upload-file= -k|--insecure
    -o|--output= -O|--remote-name -L|--location -u|--user= -H|--header= -s|--silent`,
  wget: '-O|--output-document= -r|--recursive -q|--quiet',
  'npm,pnpm,yarn,bun': `install|i|add uninstall|remove|rm|un run|run-script test|t -g|--global -f|--force
    -D|--save-dev|--dev -y|--yes`,
  'pip,pip3': '-U|--upgrade -e|--editable= -r|--requirement= -i|--index-url= -y|--yes',
  'docker,podman': '-f|--force -a|--all -v|--volume|--volumes -d|--detach',
  'kubectl,oc': '-n|--namespace= -A|--all-namespaces -f|--filename= -l|--selector= -o|--output=',
  'terraform,tofu': '-auto-approve|--auto-approve -destroy|--destroy',
}

interface Spellings {
  /** Each spelling, with the words that it stands for. */
  meanings: Map<string, string[]>
  takesValue: Set<string>
}

function compile(groups: string): Spellings {
  const spellings: Spellings = { meanings: new Map(), takesValue: new Set() }
  for (const group of words(groups)) {
    const [names = '', standsFor] = group.replace(/=$/, '').split('>')
    const [usual = '', ...others] = names.split('|')
    for (const name of [usual, ...others]) spellings.meanings.set(name, standsFor?.split(',') ?? [usual])
    if (group.endsWith('=')) spellings.takesValue.add(usual)
  }
  return spellings
}

const BY_COMMAND = new Map(
  Object.entries(SPELLINGS).flatMap(([commands, groups]) =>
    commands.split(',').map((command) => [command, compile(groups)] as const),
  ),
)

/**
 * A program's arguments with one spelling for each meaning, so that `git push origin +main` and
 * `git push --force origin main` hold the same words. Arguments of a program that is not listed stay as they are.
 */
export function inUsualSpelling(program: string, args: readonly string[]): string[] {
  const subcommand = args.find((word) => BY_COMMAND.has(`${program} ${word}`))
  const command = subcommand ? `${program} ${subcommand}` : program
  const spellings = BY_COMMAND.get(command)
  if (!spellings) return [...args]
  const start = subcommand ? args.indexOf(subcommand) + 1 : 0
  const flags: string[] = []
  const rest = args.slice(start).flatMap((word) => {
    if (command !== 'git push' || word.startsWith('-')) return respell(word, spellings)
    if (word.startsWith('+')) flags.push('-f')
    if (/^\+?:./.test(word)) flags.push('-d')
    return word.replace(/^\+?([^:@]*:)?(refs\/heads\/)?/, '')
  })
  return [...args.slice(0, start), ...rest, ...flags]
}

function respell(word: string, { meanings, takesValue }: Spellings): string[] {
  const known = meanings.get(word)
  if (known) return known
  if (word.startsWith('--')) {
    const [typed = '', ...value] = word.split('=')
    // Git and the GNU tools take any abbreviation that is not ambiguous.
    const [only, other] = meanings.has(typed)
      ? [typed]
      : [...meanings.keys()].filter((name) => name.startsWith(typed))
    const name = only && !other && typed !== '--' ? meanings.get(only) : undefined
    return name ? [...name, ...(value.length > 0 ? [value.join('=')] : [])] : [word]
  }
  if (!/^-[A-Za-z]/.test(word)) return [word]
  const flags: string[] = []
  for (const [index, letter] of [...word.slice(1)].entries()) {
    if (!/[A-Za-z]/.test(letter)) break
    flags.push(...(meanings.get(`-${letter}`) ?? [`-${letter}`]))
    const value = word.slice(index + 2)
    if (takesValue.has(flags.at(-1) ?? '') && value !== '') return [...flags, value]
  }
  return flags
}
