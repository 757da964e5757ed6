import { join } from 'node:path'
import { chromium } from '@playwright/test'
import { expect, onTestFinished, test } from 'vitest'
import { findChromium } from '@/scripts/setup/chromium.mjs'
import { emailOf, PASSWORD } from '../support/accounts'
import { planText } from '../support/plans'
import { startTeam } from '../support/workstation'
import { CLIENTS, installed } from './support/clients'
import { startRig } from './support/rig'

const team = await startTeam()

async function inboxOnPhone() {
  const browser = await chromium.launch({ executablePath: findChromium(), args: ['--disable-gpu'] })
  onTestFinished(() => browser.close())
  const page = await browser.newPage({ locale: 'en-US', viewport: { width: 375, height: 667 } })
  await page.goto(`${team.server.url}/sign-in`)
  await page.getByLabel('Email').fill(emailOf('admin'))
  await page.getByLabel('Password').fill(PASSWORD)
  await page.getByRole('button', { name: 'Sign in' }).click()
  return page
}

test.for(installed('claude-code', 'codex'))(
  '%s is refused a push to main, asks, is allowed once in the browser, and pushes',
  async (name) => {
    const client = CLIENTS[name]
    const { model, station, launch, currentRun } = await startRig(team, [name])
    // Codex's own sandbox lets a command write only in the repository and the temporary folder.
    const remote = join(station.folder, 'tmp', 'remote.git')
    station.git('init', '--quiet', '--bare', remote)
    station.git('remote', 'add', 'origin', remote)
    const pushed = () => station.git('--git-dir', remote, 'for-each-ref', '--format=%(objectname)')
    launch([...client.command, 'Ship it'])
    const { id } = await currentRun()
    await team.person.submitPlan({ id, markdown: planText() })
    await team.person.act({ id, revision: 1 })

    const command = 'git push origin main'
    expect(await model.use(client.shell(command))).toMatch(/default branch main.*request_command/)
    expect(pushed()).toBe('')
    const asked = await model.use(
      client.actgate('request_command', { command, reason: `${name} has finished.` }),
    )
    expect(asked).toContain('wait_for_review')
    const waiting = await model.begin(client.actgate('wait_for_review'))

    const request = (await inboxOnPhone()).getByRole('region', { name: 'The agent asks to run this command' })
    expect(await request.innerText()).toMatch(
      new RegExp(`${command}\\s+Folder\\s+${station.root}\\s+Reason\\s+${name} has finished`),
    )
    await request.getByRole('button', { name: 'Allow once' }).click()
    expect(await model.resultOf(waiting)).toContain('allowed this one time')

    await model.use(client.shell(command))
    expect(pushed()).toBe(station.git('rev-parse', 'HEAD'))
    expect(await model.use(client.shell(command))).toContain('request_command')
  },
)
