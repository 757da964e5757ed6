import { isKnownText } from '../argument'
import {
  afterFlags,
  alwaysReads,
  type Program,
  READS,
  readsIf,
  subcommands,
  UNKNOWN,
  withFlags,
  writes,
} from '../program'

const githubQuery = withFlags(
  `-R= -q= -t= -L= -s= -S= -l= -a= -A= -B= -H= -b= -u= -e= -j= -c -v --repo= --json= --jq= --template=
   --limit= --state= --search= --label= --assignee= --author= --base= --head= --branch= --workflow=
   --status= --user= --event= --commit= --milestone= --mention= --job= --attempt= --owner= --language=
   --sort= --order= --filename= --created= --color= --exclude= --comments --draft --log --log-failed
   --name-only --patch --required --watch --exit-status --verbose --yaml --all --merged --ref=
   --exclude-drafts --exclude-pre-releases`,
)
const githubNoun = subcommands({ 'list ls view status diff checks watch': githubQuery })

const githubApi = withFlags(
  `-X= -H= -q= -t= -f= -F= -i --method= --header= --jq= --template= --field= --raw-field= --paginate
   --slurp --include`,
  (options) => {
    const methods = options.values('-X --method')
    const fields = options.values('-f -F --field --raw-field')
    if (methods.length > 0) return readsIf(methods.every(({ text }) => /^(GET|HEAD)$/i.test(text)))
    // Fields turn the request into a POST, which for a GraphQL query still only reads.
    const queries = fields.filter(({ text }) => text.startsWith('query=') || !/^\w+=/.test(text))
    const isQuery = queries.every(({ text }) => isKnownText(text) && !/\bmutation\b|^query=@/.test(text))
    return readsIf(fields.length === 0 || (options.operands[0]?.text === 'graphql' && isQuery))
  },
)

const curl = withFlags(
  `-s -S -L -f -I -i -v -k -g -4 -6 -N -H= -A= -m= -X= -o= -w= -u= -r= -D= --silent --show-error
   --location --fail --head --include --verbose --insecure --compressed --header= --user-agent=
   --max-time= --connect-timeout= --retry= --request= --output= --write-out= --url= --no-progress-meter
   --fail-with-body --noproxy=`,
  (options) => {
    const fetches = options.values('-X --request').every(({ text }) => /^(GET|HEAD)$/.test(text))
    const formats = options.values('-w --write-out')
    const addresses = [...options.operands, ...options.values('--url')]
    const speaksHttp = addresses.every(({ text }) => /^https?:/.test(text) || !text.includes('://'))
    const printsOnly = formats.every(({ text }) => isKnownText(text) && !/^@|%output/.test(text))
    const files = options.values('-o -D --output').filter(({ text }) => text !== '-')
    return { ...writes(files), unknown: !fetches || !speaksHttp || !printsOnly }
  },
)

const dockerQuery = withFlags(
  `-a -q -s -t -f -n= --all --quiet --size --format= --filter= --no-trunc --tail= --since= --until=
   --timestamps --follow --no-stream --services --no-color`,
)
const dockerNoun = subcommands({ 'ls list inspect logs history df info': dockerQuery })
const compose = afterFlags(
  '-f= -p= --file= --profile= --project-name= --env-file=',
  subcommands({ 'ps ls logs config images top version': dockerQuery }),
)

const KUBERNETES_SELECTORS = '-n= --namespace= --context='
const kubernetesQuery = withFlags(
  `${KUBERNETES_SELECTORS} -A -o= -l= -c= -f -p -w --all-namespaces --output= --selector= --field-selector= --container=
   --tail= --since= --previous --show-labels --sort-by= --no-headers --timestamps --client --all-containers --minify`,
)

export const NETWORK_TOOLS: readonly Program[] = [
  {
    names: 'gh',
    reason: 'Viewing, listing and GET requests read. `--web` starts a browser.',
    judge: subcommands({
      'pr issue run repo release workflow label gist cache ruleset': afterFlags('-R= --repo=', githubNoun),
      'search status': githubQuery,
      auth: subcommands({ status: withFlags('-h= --hostname=') }),
      api: githubApi,
      '--version version --help': alwaysReads,
    }),
    reads: [
      'gh pr view 12 --json title -q .title',
      'gh run view 9 --log-failed',
      'gh api repos/a/b/pulls --paginate',
    ],
    unknown: [
      'gh pr checkout 12',
      'gh pr create -f',
      'gh api repos/a/b/issues -f title=x',
      'gh api -X DELETE a',
    ],
  },
  {
    names: 'curl',
    reason:
      'A GET to standard output is a fetch. Sending data may change a server, and `-O` picks its own file name.',
    judge: curl,
    reads: ['curl -fsSL https://example.com/a', "curl -s -o /dev/null -w '%{http_code}' localhost:3000"],
    writes: { 'curl -sLo a.json https://example.com/a': ['a.json'] },
    unknown: ['curl -O https://example.com/a', 'curl -d a=1 example.com', 'curl -XPOST example.com'],
  },
  {
    names: 'wget',
    reason: 'It saves a file unless told to print it.',
    judge: withFlags('-q -S -O= -T= --quiet --spider --timeout=', (options) => {
      if (options.has('-O')) return writes(options.values('-O').filter(({ text }) => text !== '-'))
      return options.has('--spider --version') ? READS : UNKNOWN
    }),
    reads: ['wget -qO- https://example.com'],
    unknown: ['wget https://example.com/a'],
  },
  {
    names: 'dig nslookup host ping',
    reason: 'They only query the network.',
    judge: alwaysReads,
    reads: ['dig +short example.com'],
  },
  {
    names: 'docker podman',
    reason: 'Listing, inspecting and showing logs read.',
    judge: subcommands({
      'ps images logs inspect version --version info top port stats history diff': dockerQuery,
      'image container network volume context system': dockerNoun,
      compose,
    }),
    reads: ['docker ps -a', 'docker compose -f a.yml logs --tail 20 web'],
    unknown: ['docker run a', 'docker compose config -o a.yml'],
  },
  {
    names: 'docker-compose',
    reason: 'The older name of `docker compose`.',
    judge: compose,
    reads: ['docker-compose ps'],
  },
  {
    names: 'kubectl',
    reason: 'Getting, describing and showing logs read. `--kubeconfig` can name a program to run.',
    judge: afterFlags(
      KUBERNETES_SELECTORS,
      subcommands({
        'get describe logs top explain version api-resources api-versions events': kubernetesQuery,
        config: subcommands({ 'view current-context get-contexts': kubernetesQuery }),
        rollout: subcommands({ 'status history': kubernetesQuery }),
      }),
    ),
    reads: ['kubectl -n web get pods -o wide'],
    unknown: ['kubectl rollout restart deploy/web', 'kubectl apply -f a.yml'],
  },
]
