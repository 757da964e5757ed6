import { literal } from '../argument'
import {
  fileChanger,
  type Judge,
  type Program,
  READS,
  readsIf,
  UNKNOWN,
  withFlags,
  withLeadingFlags,
  writes,
} from '../program'

/** `tar tf a.tar` is the old way to write `tar -t -f a.tar`. */
function withOldStyleFlags(judge: Judge): Judge {
  return (call) => {
    const letters = call.args[0]?.text ?? ''
    if (!/^[A-Za-z]{1,12}$/.test(letters)) return judge(call)
    const reordered = letters.replace('f', '') + (letters.includes('f') ? 'f' : '')
    return judge({ ...call, args: call.args.with(0, literal(`-${reordered}`)) })
  }
}

const tar = withFlags(
  `-t -x -c -z -j -J -a -v -O -f= -C= --list --extract --create --gzip --bzip2 --xz --zstd --verbose
   --to-stdout --file= --exclude= --wildcards --strip-components=`,
  (options) => {
    const archives = options.values('-f --file')
    // GNU tar reaches `host:file` through a remote shell.
    if (archives.some(({ text }) => text.includes(':'))) return UNKNOWN
    if (options.has('-c --create')) return writes(archives.filter(({ text }) => text !== '-'))
    return readsIf(options.has('-O --to-stdout') || !options.has('-x --extract'))
  },
)

export const ARCHIVE_TOOLS: readonly Program[] = [
  {
    names: 'tar gtar bsdtar',
    reason: 'It reads when it lists or extracts to standard output. Other flags run programs.',
    judge: fileChanger(withOldStyleFlags(tar)),
    reads: ['tar -tzvf a.tgz', 'tar tfz a.tgz', 'tar -xOf a.tar pkg/a.json'],
    writes: { 'tar czf b.tgz src': ['b.tgz'] },
    unknown: ['tar xf a.tar', 'tar -tf a.tar --to-command=sh', 'tar -I ./x -tf a.tar'],
  },
  {
    names: 'jar',
    reason: 'It reads only when it lists.',
    judge: fileChanger(withOldStyleFlags(withFlags('-t -v -f= --list --file= --verbose'))),
    reads: ['jar tf a.jar'],
    unknown: ['jar xf a.jar'],
  },
  {
    names: 'unzip',
    reason: 'It extracts unless it is told, before the archive’s name, to list, test or print.',
    judge: fileChanger(
      withLeadingFlags('-l -v -t -p -c -q -Z -1', (options) => readsIf(options.has('-l -v -t -p -c -Z'))),
    ),
    reads: ['unzip -l a.zip', 'unzip -p a.jar META-INF/MANIFEST.MF'],
    unknown: ['unzip -q a.zip', 'unzip a.zip -l'],
  },
  {
    names: 'gzip gunzip bzip2 bunzip2 xz unxz zstd',
    reason: 'They replace their operands, unless they list, test or print.',
    judge: fileChanger(
      withFlags('-# -c -d -t -k -f -q -v -l --stdout --decompress --test --list', (options) =>
        options.operands.length === 0 || options.has('-c -t -l --stdout --test --list') ? READS : UNKNOWN,
      ),
    ),
    reads: ['gzip -dc a.gz', 'cat a | gzip -9 | wc -c'],
    unknown: ['gzip -k a', 'gunzip a.gz'],
  },
]
