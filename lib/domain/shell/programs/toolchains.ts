import {
  afterFlags,
  alwaysReads,
  type Judge,
  noArguments,
  PRINTS_NAMES,
  type Program,
  READS,
  readsIf,
  subcommands,
  UNKNOWN,
  withFlags,
} from '../program'

/** Reads when its only argument is one of these. */
function only(flags: string): Judge {
  return subcommands({ [flags]: noArguments })
}

const packageQuery = withFlags(
  `-g -a -l -p -r -w= -P -D --json --all --long --parseable --global --depth --omit= --include= --prod
   --production --dev --workspace= --workspaces --recursive --filter= --pattern= --silent --audit-level=
   --package-lock-only --prefix=`,
)
const audit: Judge = (call) =>
  call.args.every(({ text }) => text.startsWith('-')) ? packageQuery(call) : UNKNOWN

const PACKAGE_QUERIES = {
  '--version -v --help': noArguments,
  'config pkg': subcommands({ 'get list ls': packageQuery }),
  audit,
}

const pipQuery = withFlags(
  `-v -f -o -e -l --verbose --files --outdated --editable --local --user --not-required --all --format=
   --exclude-editable`,
)
const pip = subcommands({
  'list show freeze check inspect tree --version -V': pipQuery,
  config: subcommands({ 'list get': pipQuery }),
  index: subcommands({ versions: pipQuery }),
})

const jsonTool = withFlags(
  '--indent= --sort-keys --no-ensure-ascii --json-lines --compact --tab',
  ({ operands }) => readsIf(operands.length <= 1 && !operands[0]?.many),
)

const cargoGraph = withFlags(
  `-p= -i= -e= -d -q --package= --invert= --edges= --depth= --duplicates --workspace --all-features
   --format-version= --manifest-path= --prefix= --no-deps --locked --frozen --offline --quiet`,
  (options) => readsIf(options.has('--no-deps --locked --frozen')),
)

export const TOOLCHAINS: readonly Program[] = [
  {
    names: 'node',
    reason: 'It runs code, unless it only prints its version or checks syntax.',
    judge: subcommands({ '--version -v --help': noArguments, '--check -c': withFlags('') }),
    reads: ['node -v', 'node --check a.js'],
    unknown: ['node -e 1', 'node -c -r ./x a.js', 'node'],
  },
  {
    names: 'npm pnpm',
    reason: 'Listing and viewing read. Most other words install or run a script.',
    judge: afterFlags(
      '-r -g -s --silent --filter= --prefix=',
      subcommands({
        ...PACKAGE_QUERIES,
        'ls list ll la view info show outdated why explain search whoami help': packageQuery,
        'root prefix bin': withFlags('-g', () => PRINTS_NAMES),
        'run run-script version': noArguments,
      }),
    ),
    reads: ['npm ls --depth=0', 'npm view react version', 'npm run', 'pnpm why react', 'npm pkg get scripts'],
    unknown: ['npm test', 'npm audit fix', 'npm version patch', 'npm config set a b'],
  },
  {
    names: 'yarn',
    reason: 'A word that it does not know is a script’s name, and alone it installs.',
    judge: subcommands({
      '--version -v': noArguments,
      'list info why outdated': packageQuery,
      'workspaces config': subcommands({ 'list info get': packageQuery }),
    }),
    reads: ['yarn why react'],
    unknown: ['yarn', 'yarn build'],
  },
  {
    names: 'bun',
    reason: 'It runs code, apart from listing packages.',
    judge: subcommands({ '--version -v': noArguments, pm: subcommands({ ls: packageQuery }) }),
    reads: ['bun pm ls'],
  },
  {
    names: 'python python2 python3',
    reason: 'It runs code, apart from a few modules that only report.',
    judge: subcommands({
      '--version -V -VV': noArguments,
      '-m': subcommands({ pip, 'json.tool': jsonTool, site: noArguments }),
    }),
    reads: ['python3.12 -V', 'python3 -m pip list', 'cat a | python -m json.tool'],
    unknown: ['python3 -c "print(1)"', 'python3 -m json.tool a b', 'python3 -m pytest'],
  },
  {
    names: 'pip pip3',
    reason: 'Listing and showing read.',
    judge: pip,
    reads: ['pip show -f requests'],
    unknown: ['pip install a', 'pip list --log a'],
  },
  {
    names: 'uv',
    reason: '`uv tree` and `uv run` update the lock file and the environment.',
    judge: subcommands({
      '--version -V': noArguments,
      pip,
      'python tool': subcommands({ 'list find dir': withFlags('') }),
    }),
    reads: ['uv pip list'],
    unknown: ['uv run pytest', 'uv tree'],
  },
  {
    names: 'poetry conda pyenv rustup nvm',
    reason: 'Their queries read.',
    judge: subcommands({
      '--version -V list ls info versions current which': withFlags('--json --envs'),
      show: withFlags('-t -o --tree --outdated'),
      'env toolchain target component': subcommands({ 'list info': withFlags('-p -v --path --installed') }),
    }),
    reads: ['poetry show --tree', 'conda env list', 'rustup toolchain list'],
    unknown: ['poetry install'],
  },
  {
    names: 'ruff',
    reason: 'Checking leaves a cache folder, and a project can set `fix` by default.',
    judge: subcommands({
      '--version -V version rule': alwaysReads,
      'check format': withFlags(
        '-n -q --no-cache --no-fix --check --diff --select= --output-format= --statistics',
        (options) => readsIf(options.has('-n --no-cache') && options.has('--no-fix --check --diff')),
      ),
    }),
    reads: ['ruff format --no-cache --check .'],
    unknown: ['ruff check .'],
  },
  {
    names: 'go',
    reason:
      'Listing, documentation and vetting leave the module as it is. `-mod=mod`, `-toolexec` and `env -w` do not.',
    judge: subcommands({
      'version help': withFlags('-m -v'),
      env: withFlags('-json -changed', (options) =>
        options.operands.some(({ text }) => /FLAGS/.test(text)) ? READS : PRINTS_NAMES,
      ),
      list: withFlags('-m -u -e -f= -json -deps -test -versions -find -tags='),
      doc: withFlags('-all -short -src -u -c -cmd'),
      vet: withFlags('-tags= -json'),
      mod: subcommands({ 'graph why verify': withFlags('-m') }),
    }),
    reads: ['go list -m all', 'go doc -all fmt', 'go env GOPATH', 'go vet ./...'],
    unknown: ['go env -w A=b', 'go list -mod=mod all', 'go mod tidy', 'go test ./...', 'go vet -vettool=./x'],
  },
  {
    names: 'gofmt goimports',
    reason: 'They print, unless `-w` rewrites the files.',
    judge: withFlags('-l -d -s -e'),
    reads: ['gofmt -l -s .'],
    unknown: ['gofmt -w .'],
  },
  {
    names: 'cargo',
    reason: 'Resolving dependencies writes Cargo.lock unless it is locked, and building runs build scripts.',
    judge: subcommands({
      '--version -V version --list --help locate-project read-manifest verify-project search': withFlags(
        '-v --verbose --workspace --limit= --message-format=',
      ),
      'metadata tree': cargoGraph,
      fmt: ({ args }) =>
        readsIf(
          args.some(({ text }) => text === '--check') &&
            args.every(({ text }) => /^--(check|all|)$/.test(text)),
        ),
    }),
    reads: [
      'cargo metadata --no-deps --format-version 1',
      'cargo tree --locked',
      'cargo fmt --all -- --check',
    ],
    unknown: ['cargo tree', 'cargo check', 'cargo fmt'],
  },
  {
    names: 'rustc',
    reason: 'It compiles, unless it only reports on itself.',
    judge: withFlags('-V -v --verbose --explain= --print=', (options) =>
      readsIf(
        options.operands.length === 0 && options.values('--print').every(({ text }) => /^[\w-]+$/.test(text)),
      ),
    ),
    reads: ['rustc -vV', 'rustc --explain E0382', 'rustc --print sysroot'],
    unknown: ['rustc a.rs'],
  },
  {
    names: 'java javac',
    reason: 'They run or compile code, unless they only print their version.',
    judge: only('-version --version -help --help --list-modules'),
    reads: ['java -version'],
    unknown: ['java -jar a.jar'],
  },
  {
    names: 'javap',
    reason: 'It prints a class. `-J` passes options to its own virtual machine.',
    judge: withFlags('-p -c -v -s -l -cp= -classpath= -private -public -verbose -constants'),
    reads: ['javap -p -cp a.jar com.example.A'],
  },
  {
    names: 'mvn gradle make ruby php tsc eslint prettier deno npx gcc g++ cc clang',
    reason: 'They run the project’s own code or configuration, unless they only print their version.',
    judge: only('--version -v -version --help'),
    reads: ['mvn -v', 'tsc --version'],
    unknown: ['make -n', 'mvn dependency:tree', 'tsc --noEmit', 'prettier --check .'],
  },
  {
    names: `pytest mypy black flake8 pylint isort tox pipx jest vitest biome corepack cmake rustfmt golangci-lint kotlinc
      dotnet swift terraform helm aws gcloud psql mysql redis-cli zip ssh openssl shellcheck claude codex actgate`,
    reason: 'Of these, only asking for the version or for help is known to read.',
    judge: only('--version --help'),
    reads: ['pytest --version'],
    unknown: ['pytest -v', 'pytest --collect-only'],
  },
]
