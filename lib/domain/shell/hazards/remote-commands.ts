import type { HazardAction } from './types'

export interface RemoteCommand {
  /** Separated by spaces. */
  programs: string
  action: HazardAction
  /** Separated by commas. Each is the subcommand's words, in which `a|b` offers a choice and `*` is a wildcard. */
  subcommands: string
  /** What makes the command a trial that changes nothing, besides `--dry-run`. It is tested against each word. */
  trial?: RegExp
  /** The command counts only when one of its words fits this. */
  onlyWith?: RegExp
}

/** Scripts and targets go by their names. `deploy:web` deploys, and `deploy:check` does not. */
function scriptsNamed(action: 'deploy' | 'publish'): RemoteCommand[] {
  const names = `${action}|${action}:*|${action}-*|${action}_*`
  const trial =
    /^(deploy|publish)[:_-].*(dry|check|local|plan|preview|diff|test|lint|build|validate|status|help)|^-n$/
  return [
    { programs: `${JAVASCRIPT_MANAGERS} turbo`, action, subcommands: `run|run-script ${names}`, trial },
    { programs: 'pnpm yarn bun turbo nx', action, subcommands: names, trial },
    // These take several targets, and variables between them.
    {
      programs: 'make just task rake',
      action,
      subcommands: '',
      onlyWith: new RegExp(`^${action}([:_-][\\w:-]+)?$`),
      trial,
    },
    { programs: `${action}.sh`, action, subcommands: '' },
  ]
}

const JAVASCRIPT_MANAGERS = 'npm pnpm yarn bun'

/** The commands that change a code host, a package registry or a running system. */
export const REMOTE_COMMANDS: readonly RemoteCommand[] = [
  { programs: 'gh hub', action: 'merge', subcommands: 'pr merge', trial: /^--disable-auto$/ },
  { programs: 'glab', action: 'merge', subcommands: 'mr merge|accept' },
  {
    programs: 'az',
    action: 'merge',
    subcommands: 'repos pr update',
    onlyWith: /^(completed|--auto-complete)$/,
  },
  { programs: 'gh glab', action: 'rewrite_history', subcommands: 'repo delete|archive|rename|transfer' },
  { programs: 'gh', action: 'force_push', subcommands: 'repo sync', onlyWith: /^--force$/ },
  {
    programs: 'gh',
    action: 'delete_remote_ref',
    subcommands: 'pr close',
    onlyWith: /^(-d|--delete-branch)$/,
  },
  { programs: 'gh', action: 'publish', subcommands: 'repo edit', onlyWith: /^--visibility/ },
  {
    programs: 'gh glab',
    action: 'publish',
    subcommands: 'release create|new|delete|delete-asset|edit|upload, gist|snippet create|new',
  },

  {
    programs: JAVASCRIPT_MANAGERS,
    action: 'publish',
    // npm takes any abbreviation that is not ambiguous.
    subcommands: `publish|publis|publi|publ|pub|pu|unpublish|unpub|deprecate, dist-tag|dist-tags|owner add|set|rm|remove,
      npm|recursive publish, workspace * publish, workspace * npm publish, workspaces foreach npm publish`,
  },
  ...scriptsNamed('publish'),
  ...scriptsNamed('deploy'),
  { programs: 'cargo', action: 'publish', subcommands: 'publish|yank, workspaces|ws publish', trial: /^-n$/ },
  { programs: 'cargo', action: 'publish', subcommands: 'release', onlyWith: /^(-x|--execute)$/ },
  {
    programs: 'lerna changeset deno jsr vsce ovsx poetry uv pdm hatch flit rye maturin swift',
    action: 'publish',
    subcommands: 'publish|unpublish|upload, package-registry publish',
  },
  {
    programs: 'semantic-release release-it np gh-pages',
    action: 'publish',
    subcommands: '',
    trial: /^(-d|--noop|--preview)$/,
  },
  {
    programs: 'twine setup.py conan cabal stack anaconda',
    action: 'publish',
    subcommands: 'upload, * upload, * * upload',
  },
  { programs: 'gem nuget', action: 'publish', subcommands: 'push|yank|delete' },
  { programs: 'rake', action: 'publish', subcommands: 'release' },
  { programs: 'dotnet', action: 'publish', subcommands: 'nuget push|delete' },
  { programs: 'dart flutter', action: 'publish', subcommands: 'pub publish', trial: /^-n$/ },
  { programs: 'mix', action: 'publish', subcommands: 'hex.publish' },
  { programs: 'pod', action: 'publish', subcommands: 'trunk|repo push' },
  {
    programs: 'goreleaser',
    action: 'publish',
    subcommands: 'release',
    trial: /^--(snapshot|skip[=-].*publish.*)$/,
  },
  {
    programs: 'mvn mvnw',
    action: 'publish',
    subcommands: '',
    onlyWith: /^(deploy(:deploy.*)?|release:perform)$/,
  },
  {
    programs: 'gradle gradlew sbt',
    action: 'publish',
    subcommands: '',
    onlyWith: /(^|:)publish(?!.*Local)([A-Z]\w*)?$/,
    trial: /^-m$/,
  },
  {
    programs: 'docker podman buildah nerdctl docker-compose helm oras crane',
    action: 'publish',
    subcommands: 'push, image|compose|manifest push',
  },
  {
    programs: 'docker',
    action: 'publish',
    subcommands: 'build, buildx build|bake, compose build',
    onlyWith: /^--push$|type=registry|push=true/,
  },

  {
    programs: 'terraform tofu terragrunt',
    action: 'deploy',
    subcommands: `apply|destroy|import|taint|force-unlock, state rm|mv|push|replace-provider, workspace delete,
      run|run-all apply|destroy`,
  },
  {
    programs: 'pulumi',
    action: 'deploy',
    subcommands: 'up|update|destroy|down, stack rm, state delete',
    trial: /^--preview-only$/,
  },
  {
    programs: 'kubectl oc',
    action: 'deploy',
    subcommands: `create|delete|replace|patch|edit|scale|autoscale|drain|cordon|taint|set|label|annotate|expose|run|apply,
      rollout restart|undo|pause|resume`,
    trial: /^(--local|view-last-applied)$/,
  },
  { programs: 'helm', action: 'deploy', subcommands: 'install|upgrade|uninstall|delete|del|un|rollback' },
  { programs: 'helmfile', action: 'deploy', subcommands: 'apply|sync|destroy|delete' },
  { programs: 'argocd', action: 'deploy', subcommands: 'app sync|delete|rollback' },
  { programs: 'skaffold', action: 'deploy', subcommands: 'run|deploy|delete' },
  { programs: 'eksctl', action: 'deploy', subcommands: 'create|delete|upgrade' },
  { programs: 'docker', action: 'deploy', subcommands: 'stack deploy|rm, service update|rm' },
  { programs: 'nomad', action: 'deploy', subcommands: 'run|stop, job run|stop' },
  {
    programs: 'ansible-playbook',
    action: 'deploy',
    subcommands: '*',
    trial: /^(-C|--check|--syntax-check|--list-(hosts|tasks|tags))$/,
  },
  {
    programs: 'cdk aws-cdk cdktf sam serverless sls sst wrangler firebase netlify fly flyctl kamal railway',
    action: 'deploy',
    subcommands: `deploy|destroy|delete|remove|publish|rollback|redeploy|up|*:delete, pages|versions deploy,
      apps|volumes|machine destroy, d1|r2|kv delete, r2|kv * delete`,
  },
  {
    programs: 'vercel',
    action: 'deploy',
    subcommands: '(none), .|./*|deploy|promote|rollback|redeploy|remove|rm',
  },
  {
    programs: 'heroku',
    action: 'deploy',
    subcommands: 'destroy|rollback|*:destroy|*:rollback|pg:reset|container:release',
  },
  { programs: 'cap', action: 'deploy', subcommands: '* deploy', trial: /^-n$/ },
  { programs: 'mkdocs', action: 'deploy', subcommands: 'gh-deploy' },
  {
    programs: 'supabase',
    action: 'deploy',
    subcommands: 'db push, functions deploy|delete, projects delete',
  },
  {
    programs: 'aws',
    action: 'deploy',
    subcommands: `* deploy|delete-*|terminate-*|create-stack|update-stack|execute-change-set|update-function-*|update-service,
      deploy create-deployment, s3 rm|rb`,
    trial: /^--(dryrun|no-execute-changeset)$/,
  },
  { programs: 'aws', action: 'deploy', subcommands: 's3 sync', onlyWith: /^--delete$/, trial: /^--dryrun$/ },
  {
    programs: 'gcloud az doctl',
    action: 'deploy',
    subcommands: '* deploy|delete|rm|up, * * deploy|delete, * * * deploy|delete, deployment * create',
    trial: /^--what-if$/,
  },
  { programs: 'gsutil', action: 'deploy', subcommands: 'rm|rb' },

  { programs: 'docker podman', action: 'delete', subcommands: 'volume rm|remove|prune' },
  { programs: 'docker podman', action: 'delete', subcommands: 'system prune', onlyWith: /^--volumes$/ },
  { programs: 'rclone', action: 'delete', subcommands: 'delete|deletefile|purge|sync', trial: /^-n$/ },
]
