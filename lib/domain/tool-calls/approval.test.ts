import { describe, expect, it } from 'vitest'
import { decisionFor, outcomeOf } from '@/tests/support/decision'

const scope = ['src/a.ts', 'src/gen/']
const inAct = (command, options = {}) => outcomeOf(command, { scope, ...options })
const lines = (text) => text.trim().split(/\n\s*/)
const rule = (effect, pattern) => ({ kind: 'command', effect, pattern, modes: null })

describe('changing shared history', () => {
  it.each(
    lines(`
      git push origin HEAD:main
      git push origin main
      git push origin fix:refs/heads/master
      git push -f
      git push -uf origin fix
      git push --del origin fix
      git push origin +fix
      git push --force --force-with-lease origin fix
      git push --force-with-lease origin main
      git push origin --delete x
      git push origin :x
      git push --mirror
      git push --all origin
      git push origin 'refs/heads/*:refs/heads/*'
      git push origin "$BRANCH"
      git push $FLAGS
      git switch main && git merge fix && git push
      git checkout main; git push origin HEAD
      git checkout - && git push
      git -C ../other push
      git -c push.default=matching push
      git -c alias.p='push -f' p
      /usr/local/git/bin/git push -f
      sudo -i git push -f
      env -S 'git push -f'
      timeout --verbose 5 git push origin main
      bash -ic 'git push -f'
      echo main | xargs git push origin
      b=main; git push origin $b
      git branch -D main
      git branch --delete --force master
      git branch -f main HEAD~3
      git checkout -B main fix
      git switch -C main
      git fetch origin +fix:main
      git checkout main || git checkout -b other; git push
      git rebase fix main && git push
      git update-ref -d refs/heads/main
      git filter-repo --path a
      gh pr merge 12 --squash
      gh -R a/b pr merge
      gh api -X PUT repos/a/b/pulls/1/merge
      gh api --method=DELETE repos/a/b/git/refs/heads/x
      glab mr merge 3
    `),
  )('needs approval: %s', (command) => expect(inAct(command)).toBe('needs_approval'))

  it.each(
    lines(`
      git push
      git push origin fix
      git push -u origin HEAD
      git push origin main:refs/heads/fix
      git push origin main-menu
      git push --force-with-lease
      git push --force-with-lease=fix:abc123 --force-if-includes origin fix
      git push -u origin "$(git branch --show-current)"
      git push origin "fix/$USER"
      git push --dry-run origin main
      git push -o ci.skip origin fix
      git push --tags
      git branch -D old
      git branch --merged | grep -v main | xargs git branch -d
      git rebase main && git commit --amend --no-edit
      git pull origin main
      git fetch origin main:main
      git checkout -b a || git checkout a; git push
      git commit -m "git push -f is refused"
      gh pr create --title merge --body "then gh pr merge"
      gh api repos/a/b/pulls/1/merge
      gh api repos/a/b/issues/1/comments -f body=merge
    `),
  )('passes: %s', (command) => expect(inAct(command)).toBe('allow'))

  it('goes by the branch that is checked out when the push runs', () => {
    for (const command of [
      'git push',
      'git push origin',
      'git push -u origin HEAD',
      'git push origin $(git rev-parse --abbrev-ref HEAD)',
    ]) {
      expect(inAct(command, { branch: 'main' }), command).toBe('needs_approval')
      expect(inAct(command, { branch: null }), command).toBe('needs_approval')
      expect(inAct(`git checkout -b fix && ${command}`, { branch: 'main' }), command).toBe('allow')
    }
  })
})

describe('publishing and deploying', () => {
  it.each(
    lines(`
      npm publish
      npm --registry https://example.com publish --access public
      npm publish --dry-run=false
      pnpm -r publish
      pnpm --filter web publish
      yarn npm publish
      npm run deploy
      npm run deploy --dry-run
      npm run deploy:web
      npm run publish:npm
      make ENV=prod build deploy
      turbo run deploy
      ./scripts/deploy.sh
      bash -e deploy.sh prod
      cargo workspaces publish
      cargo publish
      cargo +nightly publish -p a
      python3 -m twine upload dist/*
      uv run twine upload dist/*
      ./gradlew :lib:publish
      docker push a/b
      docker buildx build --push .
      gh release create v1
      terraform apply
      terraform -chdir=infra destroy -auto-approve
      kubectl delete pod a
      kubectl -n prod apply -f a.yaml
      kubectl delete pod a --dry-run=none
      helm upgrade --install a ./chart
      npx -y wrangler@3 deploy
      pnpm exec vercel --prod
      aws-vault exec prod -- terraform apply
      aws s3 rm s3://a --recursive
      gcloud run deploy a
      cd infra && TF_LOG=1 terraform apply
    `),
  )('needs approval: %s', (command) => expect(inAct(command)).toBe('needs_approval'))

  it.each(
    lines(`
      npm publish --dry-run
      npm pack
      npm view publish
      npm run build
      npm ci && npm test -- publish
      npm install deploy
      cargo publish --dry-run
      cargo build --release
      ./gradlew publishToMavenLocal
      terraform plan -destroy
      terraform apply -help
      kubectl delete pod a --dry-run=client
      kubectl rollout status deploy/web
      kubectl auth can-i delete pods
      helm upgrade a ./chart --dry-run
      docker build -t a . && docker compose up -d
      npx vercel build
      npx playwright test vercel
      npx prettier --write .
      uv run pytest -k rm
      make release
      make -C deploy build
      npm run deploy -- --dry-run
      npm run deploy:check
      bash -n deploy.sh
      cargo --quiet test publish
      ./gradlew test --tests publish
      gcloud help run deploy
    `),
  )('passes: %s', (command) => expect(inAct(command)).toBe('allow'))
})

describe('discarding, when the client cannot look', () => {
  it.each(
    lines(`
      git restore src/b.ts
      git restore .
      git checkout -- src/b.ts
      git checkout src/b.ts
      git checkout HEAD~1 src
      git checkout -f main
      git switch --discard-changes main
      git reset --hard
      git -C src reset --har origin/main
      git clean -fd
      git rm -f src/b.ts
      git stash clear
      git worktree remove --force ../other
    `),
  )('needs approval: %s', (command) => expect(inAct(command)).toBe('needs_approval'))

  it.each(
    lines(`
      git restore src/a.ts
      cd src && git checkout -- a.ts gen
      git restore --staged .
      git checkout main
      git checkout -b fix/a.b
      git reset HEAD~1
      git clean -fd src/gen
      git clean -nd
      git rm src/b.ts
      git stash && git reset --hard origin/main && git stash pop
      git -C /tmp/clone reset --hard
    `),
  )('passes: %s', (command) => expect(inAct(command)).toBe('allow'))
})

describe('deleting', () => {
  it.each(
    lines(`
      find ~/Letters -delete
      find .. -name '*.pyc' -delete
      find ~/Letters -type f -exec rm {} +
      find ~/Letters -execdir rm {} ';'
      find ~/Letters -print0 | xargs -0 rm
      find /tmp -delete
      ls ~/Letters/* | xargs rm
      ls | (cd ~/Letters; xargs rm)
      cat list | xargs rm
      rm -rf "$NEVER_SET"/*
      rm -rf $DIR
      rm "$(cat list)"
      cd "$DIR" && rm -rf build
      rm -rf ~/Letters
      rm -rf --no-preserve-root /
      rm -r /tmp
      for f in ~/Letters/*; do rm "$f"; done
      while read f; do rm "$f"; done < list
      fd -e txt . ~/Letters -X rm
      rsync -a --delete empty/ ~/Letters/
      rsync -a --delete dist/ host:www
      shred -u ~/a
      npx rimraf ../other
      find src -name '*.ts' -delete
    `),
  )('needs approval: %s', (command) => expect(inAct(command)).toBe('needs_approval'))

  it.each(
    lines(`
      rm src/a.ts
      rm -rf src/gen /tmp/scratch
      find src/gen -type f -delete
      find src -name a.ts -delete
      find . -name '*.pyc' -o -name __pycache__ | xargs rm -rf
      find . -path ./node_modules -prune -o -name '*.log' -print0 | xargs -0 rm -f
      find . -type d -name __pycache__ -exec rm -rf {} +
      find . -type d -empty -delete
      ls src/gen/* | head -3 | xargs rm
      echo src/a.ts | xargs rm
      for f in src/gen/*.js; do rm "$f"; done
      for d in packages/*; do rm -rf "$d/dist"; done
      rm -f "src/gen/$name.js"
      make && cd web && make; rm -rf dist
      d=$(mktemp -d); cd "$d" && rm -rf a; rm -rf "$d"
      rm -rf /tmp/build-$$ "\${TMPDIR:-/tmp}/cache"
      npx rimraf dist
      shred -u src/a.ts
      rsync -a --delete /tmp/gen/ src/gen/
    `),
  )('passes: %s', (command) => expect(inAct(command)).toBe('allow'))

  it.each(['find .git -delete', 'find . -type f -delete', 'npx rimraf .claude'])(
    'keeps protected paths from %s, whoever allows it',
    (command) => expect(inAct(command, { scope: ['**'], allowed: true })).toBe('protected_path'),
  )
})

it.each(['rm -rf ~', 'rm -rf /home', 'find ~ -delete', 'npx rimraf ..', 'npm publish; rm -rf ~'])(
  'nobody can allow %s, which takes the repository with it',
  (command) => {
    expect(decisionFor(command, { scope, allowed: true }).reason).toContain('No request can allow that')
  },
)

it('takes nobody’s word in Plan for a formatter that is told to write', () => {
  expect(outcomeOf('npx prettier --write .', { allowed: true })).toBe('act_required')
  expect(outcomeOf('npx prettier --check .', { allowed: true })).toBe('allow')
})

describe('a rule', () => {
  it.each([
    ['git push origin main *', 'git push origin main --follow-tags', 'allow'],
    ['git push origin main *', 'git push origin main --force', 'needs_approval'],
    ['git push origin main *', 'git push origin main --force-with-lease', 'needs_approval'],
    ['git push *', 'git push origin main', 'allow'],
    ['git push *', 'git push origin :main', 'needs_approval'],
    ['git *', 'git push origin main', 'needs_approval'],
    ['npm *', 'npm publish', 'needs_approval'],
    ['*', 'terraform apply', 'needs_approval'],
    ['npm publish *', 'npm publish --tag next', 'allow'],
    ['git reset --hard *', 'git reset --hard HEAD', 'allow'],
    ['rm -rf ~/.cache/shop', 'rm -rf ~/.cache/shop', 'allow'],
  ])('%s lifts the approval for %s only if it names the harm: %s', (pattern, command, expected) => {
    expect(inAct(command, { rules: [rule('always', pattern)] })).toBe(expected)
  })

  it('lets a push pass in Plan, but never a discard', () => {
    const rules = [rule('always', 'git push *'), rule('always', 'git reset --hard')]
    expect(outcomeOf('git push origin main', { rules })).toBe('allow')
    expect(outcomeOf('git reset --hard', { rules })).toBe('act_required')
  })
})

describe('a refusal names the step that works', () => {
  it.each([
    ['git push origin main', {}, 'needs_approval', /default branch main.*request_command/],
    ['npm publish', { mode: 'ops' }, 'needs_approval', /request_command/],
    ['git push origin fix', {}, 'act_required', /request_command/],
    ['ssh host uptime', { mode: 'debug' }, 'mode_violation', /request_command/],
    ['git commit -am x && git push origin main', {}, 'act_required', /^(?!.*request_command).*submit_plan/],
    ['git push -f; touch src/b.ts', { scope }, 'scope_violation', /request_files/],
  ])('%s', (command, options, code, advice) => {
    const decision = decisionFor(command, options)
    expect(decision).toMatchObject({ code, reason: expect.stringMatching(advice) })
    expect(decision.reason).not.toMatch(/\b(cat|rg)\b/)
    const asksForRequest = decision.reason.includes('request_command')
    expect(outcomeOf(command, { ...options, allowed: true })).toBe(asksForRequest ? 'allow' : code)
  })
})
