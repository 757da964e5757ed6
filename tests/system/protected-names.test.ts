import { expect, test } from 'vitest'
import { actingConversation, shellIn } from '../support/acting-conversation'
import { startTeam, Workstation } from '../support/workstation'

const team = await startTeam()

test('the hook keeps a folder that holds a protected name, and lets any other folder go', async () => {
  const station = new Workstation(team, { 'src/certs/deep/site.pem': 'key\n', 'src/old/a.ts': 'a\n' })
  await station.connect('claude-code')
  const project = (await team.agent.getCaller()).project.id
  await team.person.updatePolicy({ project, protected_paths: ['*.pem'] })
  const agent = await actingConversation(station, ['src/'])
  for (const command of [
    'rm -rf src/certs',
    'mv src/certs src/keys',
    'rm -rf src/*',
    'cp -r src/certs src/old',
  ]) {
    expect(JSON.stringify(await agent.call('Bash', { command }, command)), command).toContain('Protected')
  }
  await agent.call('Bash', { command: 'rm -rf src/old' }, 'rm -rf src/old')
  expect(shellIn(station, 'find src -type f')).toBe('src/certs/deep/site.pem\n')
})
