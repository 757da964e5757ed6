import { isKnownText, literal, NUMBER } from '../argument'
import type { Options } from '../options'
import {
  CHANGES_UNKNOWN_FILES,
  fileChanger,
  type Judge,
  type Program,
  type ProgramEffect,
  READS,
  type Target,
  textStream,
  UNKNOWN,
  withFlags,
  writes,
} from '../program'
import { applyPatchPaths } from '../scripts/apply-patch'
import type { Argument, WriteKind } from '../types'

function changer(flags: string, decide: (options: Options) => ProgramEffect): Judge {
  return fileChanger(withFlags(flags, decide))
}

function sourcesOf(options: Options): Argument[] {
  return options.has('-t --target-directory') ? options.operands : options.operands.slice(0, -1)
}

/** What `cp`, `mv`, `ln` and `install` write at their destination. */
function destinations(options: Options, kind: WriteKind): Target[] | null {
  const folder = options.values('-t --target-directory').at(-1)
  const argument = folder ?? options.operands.at(-1)
  const sources = sourcesOf(options)
  // If the last operand is a glob, its matches may be sources as well as the destination, so the destination is unknown.
  if (!argument || argument.many || sources.length === 0) return null
  if (options.has('-T --no-target-directory')) return [{ argument, kind }]
  const severalSources = sources.length > 1 || sources.some((source) => source.many)
  // `cp -r a b/` makes `b` itself when there is no such folder yet.
  const namedAsFolder =
    /(^|\/)\.\.?\/?$/.test(argument.text) || (kind === 'file' && argument.text.endsWith('/'))
  const intoFolder = folder !== undefined || severalSources || namedAsFolder
  return sources.map((source) => ({ argument, kind, source, intoFolder }))
}

function copies(options: Options, kind: WriteKind): ProgramEffect {
  const targets = destinations(options, kind)
  return targets ? { writes: targets } : UNKNOWN
}

function unlinking(programEffect: ProgramEffect): ProgramEffect {
  return {
    ...programEffect,
    writes: (programEffect.writes ?? []).map((target) => ({ ...target, unlinks: true })),
  }
}

function moves(options: Options): ProgramEffect {
  const targets = destinations(options, 'tree')
  const removed = sourcesOf(options).map((argument): Target => ({ argument, kind: 'tree' }))
  return unlinking({ writes: [...removed, ...(targets ?? [])], unknown: !targets })
}

function links(options: Options): ProgramEffect {
  const programEffect = unlinking(copies(options, 'file'))
  if (options.has('-s --symbolic')) return programEffect
  const shared = sourcesOf(options).map((argument): Target => ({ argument, kind: 'file' }))
  return { ...programEffect, writes: [...shared, ...(programEffect.writes ?? [])] }
}

const changesAttributes = changer('-R -f -v -c -h --recursive', (options) =>
  writes(options.operands.slice(1), options.has('-R --recursive') ? 'tree' : 'file'),
)

/** In `chmod -x file`, the mode looks like a flag. */
const chmod: Judge = (call) => {
  const args = call.args.map((argument) => (/^-[rwxX]+$/.test(argument.text) ? literal('mode') : argument))
  return changesAttributes({ ...call, args })
}

const dd: Judge = ({ args }) => {
  if (!args.every(({ text, many }) => !many && /^[a-z]+=/.test(text))) return CHANGES_UNKNOWN_FILES
  const outputs = args.filter(({ text }) => text.startsWith('of='))
  return outputs.some(({ text }) => text.startsWith('of=~'))
    ? CHANGES_UNKNOWN_FILES
    : writes(outputs.map(({ text }) => literal(text.slice(3))))
}

const applyPatch: Judge = ({ args, input }) => {
  const patch = args[0]?.text ?? input.text ?? ''
  const paths = applyPatchPaths(patch)
  return {
    ...writes(paths.map(literal)),
    unknown: paths.length === 0 || !isKnownText(patch),
    changesFiles: true,
  }
}

/** Unless it is given a place, `mktemp` prints a new name in the temporary folder. */
const mktemp: Judge = ({ args }) => {
  const texts = args.map(({ text }) => text)
  const isTemporary = texts.every(
    (text, index) =>
      /^(-[dqut]+|--directory|--suffix=.*)$/.test(text) || /^-d?t$/.test(texts[index - 1] ?? ''),
  )
  const template = isTemporary ? '/tmp/mktemp-X' : (texts.find((text) => /XXX/.test(text)) ?? '')
  const isPlaced = template !== '' && !texts.some((text) => /^(-p|--tmpdir)/.test(text))
  const prints = textStream(template.replace(/X+(?=[^X]*$)/, NUMBER))
  return isPlaced ? { ...CHANGES_UNKNOWN_FILES, prints } : CHANGES_UNKNOWN_FILES
}

export const FILE_TOOLS: readonly Program[] = [
  {
    names: 'rm unlink',
    reason: 'It removes its operands, and with `-r` all that is below them.',
    judge: changer('-f -i -I -r -R -d -v --force --recursive --dir --verbose --one-file-system', (options) =>
      unlinking(writes(options.operands, options.has('-r -R --recursive') ? 'tree' : 'file')),
    ),
    writes: { 'rm -f a b': ['a', 'b'], 'rm -rf -- -x': ['-x'], 'rm src/{a,b}.ts': ['src/a.ts', 'src/b.ts'] },
    unknown: ['rm "$x"', 'rm $(ls)'],
  },
  {
    names: 'mkdir rmdir',
    reason: 'They make or remove empty folders.',
    judge: changer('-p -v -m= --parents --verbose --mode= --ignore-fail-on-non-empty', ({ operands }) =>
      writes(operands, 'folder'),
    ),
    writes: { 'mkdir -p -m 755 a/b': ['a/b'] },
  },
  {
    names: 'touch',
    reason: 'It creates its operands or changes their times.',
    judge: changer('-a -c -m -h -d= -t= -r= --no-create --date= --reference=', ({ operands }) =>
      writes(operands),
    ),
    writes: { 'touch -r a b': ['b'] },
  },
  {
    names: 'tee sponge',
    reason: 'It copies its input to each operand.',
    judge: changer('-a -i -p --append', ({ operands }) => writes(operands)),
    reads: ['ls | tee /dev/stderr'],
    writes: { 'ls | tee -a a b': ['a', 'b'] },
  },
  {
    names: 'truncate',
    reason: 'It resizes its operands.',
    judge: changer('-c -s= -r= --size= --no-create', ({ operands }) => writes(operands)),
    writes: { 'truncate -s 0 a': ['a'] },
  },
  {
    names: 'cp',
    reason: 'It writes its last operand, or into it when that is a folder.',
    judge: changer(
      `-a -r -R -f -i -n -p -P -L -H -d -u -v -T -t= --archive --recursive --force --no-clobber --preserve
       --update --verbose --dereference --no-dereference --target-directory= --no-target-directory`,
      (options) => copies(options, options.has('-a -r -R --archive --recursive') ? 'tree' : 'file'),
    ),
    writes: { 'cp a b': ['b'], 'cp -t dir a': ['dir'] },
    unknown: ['cp --backup a b', 'cp src/*', 'cp "$x" dir/'],
  },
  {
    names: 'mv',
    reason: 'It removes its sources and writes the destination. Either may be a whole folder.',
    judge: changer(
      '-f -i -n -u -v -T -t= --force --no-clobber --verbose --target-directory= --no-target-directory',
      moves,
    ),
    writes: { 'mv a b': ['a', 'b'], 'mv a{,.bak}': ['a', 'a.bak'] },
  },
  {
    names: 'ln',
    reason:
      'It creates a link at its last operand. A hard link is a way to write its source that no path shows.',
    judge: changer('-s -f -n -v -r -T -t= --symbolic --force --relative', links),
    writes: { 'ln -sf ../a b': ['b'], 'ln a b': ['a', 'b'] },
  },
  {
    names: 'install',
    reason: 'It copies like `cp`, or makes folders.',
    judge: changer('-c -d -D -p -v -m= -t= -T', (options) =>
      options.has('-d') ? writes(options.operands, 'folder') : copies(options, 'file'),
    ),
    writes: { 'install -m 755 a bin/a': ['bin/a'] },
  },
  {
    names: 'chmod chown chgrp',
    reason: 'They change the operands after the first. Git records a file’s mode.',
    judge: chmod,
    writes: { 'chmod +x a': ['a'], 'chmod -x a': ['a'], 'chown -R me dir': ['dir'] },
  },
  {
    names: 'dd',
    reason: 'It writes only where `of=` says.',
    judge: dd,
    reads: ['dd if=a bs=1 count=9'],
    writes: { 'dd if=/dev/zero of=a count=1': ['a'] },
  },
  {
    names: 'apply_patch applypatch',
    reason: 'Codex’s editing tool, typed as a command. The patch names its files.',
    judge: applyPatch,
    writes: {
      "apply_patch <<'EOF'\n*** Begin Patch\n*** Update File: a\n*** Move to: b\n@@\n-x\n+y\n*** End Patch\nEOF":
        ['a', 'b'],
    },
    unknown: ['apply_patch < change.patch'],
  },
  {
    names: 'patch',
    reason: 'The files that it changes are named in its input.',
    judge: changer('-p= -i= -R -N -s -f --dry-run --verbose', (options) =>
      options.has('--dry-run') ? READS : UNKNOWN,
    ),
    reads: ['patch -p1 --dry-run < a.patch'],
    unknown: ['patch -p1 < a.patch'],
  },
  {
    names: 'mktemp',
    reason: 'It makes a file or a folder under a name of its own choice.',
    judge: mktemp,
    unknown: ['mktemp -d'],
  },
  {
    names: 'rsync split csplit shred mkfifo rename',
    reason: 'They write files whose names the command does not show in full.',
    judge: () => CHANGES_UNKNOWN_FILES,
    unknown: ['split -l 2 a part_', 'rsync -a a/ b/'],
  },
]
