import { expectAccessible, expectNoSidewaysScroll } from '../support/axe'
import { expect, test } from '../support/fixtures'
import { startRun } from '../support/runs'
import {
  bar,
  button,
  CHINESE_PLAN,
  commentOn,
  dragOver,
  highlighted,
  PLAN,
  planText,
  REVISED_PLAN,
} from './support'

test('drafts survive a reload and a new revision, and go as one review', async ({
  reviewerPage: page,
  agent,
}) => {
  const run = await startRun(agent, 'Limit sign-in', PLAN)
  await page.goto(run)
  await expect(planText(page).getByRole('img')).toBeVisible()
  await commentOn(page, 'fails closed', 'Fail open, please.')
  await dragOver(page, 'one round trip')
  await button(page, 'Comment').click()
  await page.keyboard.type('How slow?')
  await expectAccessible(page)

  await page.reload()
  await expect.poll(() => highlighted(page, 'draft')).toEqual(['one round trip', 'fails closed'])
  await agent.post(`${run}/plans`, { markdown: REVISED_PLAN })
  await button(page, 'Read revision 2').click()
  await expect.poll(() => highlighted(page, 'draft')).toEqual(['one round trip'])
  const list = page.getByRole('region', { name: 'Comments' })
  await expect(list.getByRole('listitem').filter({ hasText: 'Outdated' })).toContainText('Fail open, please.')

  await expect(button(page, 'Act')).toHaveAccessibleDescription(/also sends your 2 comments/)
  await list.getByRole('button', { name: 'Show' }).click()
  await expect(page.getByLabel('Your comment')).toHaveValue('How slow?')

  await button(page, 'Request changes').click()
  await expect(list).toContainText('Requested changes')
  expect((await agent.get(`${run}/reviews`)).reviews).toMatchObject([
    {
      revision: 2,
      verdict: 'request_changes',
      comments: [
        { quote: 'fails closed', body: 'Fail open, please.' },
        { quote: 'one round trip', body: 'How slow?' },
      ],
    },
  ])
  await expect.poll(() => highlighted(page, 'sent')).toEqual(['one round trip'])
  await expect(list.getByText('Draft')).toHaveCount(0)
  await expectAccessible(page)
})

test('a whole review by keyboard alone', async ({ reviewerPage: page, agent }) => {
  async function tabTo(target) {
    for (let presses = 0; presses < 60; presses += 1) {
      await page.keyboard.press('Tab')
      if (await target.evaluate((element) => element === document.activeElement)) return
    }
    throw new Error(`Tab never reached ${target}`)
  }
  const run = await startRun(agent, 'Limit sign-in', PLAN)
  await page.goto(run)
  await tabTo(button(page, 'Choose a passage to comment on'))
  await page.keyboard.press('Enter')
  await page.keyboard.press('Escape')
  await page.keyboard.press('c')
  for (let presses = 0; presses < 30; presses += 1) await page.keyboard.press('ArrowDown')
  await page.keyboard.press('ArrowUp')
  await page.keyboard.type('Count by address too.\n')

  await tabTo(bar(page).getByRole('button', { name: /4 paths/ }))
  await page.keyboard.press('Enter')
  await tabTo(page.getByRole('checkbox', { name: /0042_lockouts/ }))
  await page.keyboard.press('Space')
  await tabTo(page.getByLabel('Note for the agent'))
  await page.keyboard.type('Go on.')
  await tabTo(button(page, 'Act'))
  await page.keyboard.press('Enter')

  await expect(bar(page)).toContainText('approved by')
  const { act } = await agent.get(run)
  expect(act.note).toBe('Go on.')
  expect(act.files).not.toContain('db/migrations/0042_lockouts.sql')
  expect((await agent.get(`${run}/reviews`)).reviews[0].comments).toMatchObject([
    { quote: 'Anyone can lock out a known account for a minute.', body: 'Count by address too.' },
  ])
})

test.describe('on a phone', () => {
  test.use({ viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true })

  test('a whole review by touch', async ({ reviewerPage: page, agent }) => {
    const run = await startRun(agent, 'Limit sign-in', PLAN)
    await page.goto(run)
    await expect(button(page, 'Act')).toBeInViewport({ ratio: 1 })
    await button(page, 'Choose a passage to comment on').tap()
    await planText(page).getByText('fails closed').tap()
    await page.getByLabel('Your comment').fill('Fail open, please.')
    await expectNoSidewaysScroll(page)
    await button(page, 'Done').tap()

    // A long press selects, which only the phone's own system can do.
    await planText(page).getByText('five failures a minute').selectText()
    await button(page, 'Comment').tap()
    await page.getByLabel('Your comment').fill('Make it ten.')
    await button(page, 'Write a review').tap()
    await expectAccessible(page)
    await button(page, 'Request changes').tap()
    await expect(bar(page)).toContainText('Changes were requested')
    expect((await agent.get(`${run}/reviews`)).reviews[0].comments).toMatchObject([
      { quote: 'If Redis is down, sign-in fails closed.' },
      { quote: 'five failures a minute' },
    ])

    await agent.post(`${run}/plans`, { markdown: REVISED_PLAN })
    await button(page, 'See what changed').tap()
    await bar(page)
      .getByRole('button', { name: /5 paths/ })
      .tap()
    await page.getByRole('checkbox', { name: 'fallback.ts' }).tap()
    await expectNoSidewaysScroll(page)
    await button(page, 'Act').tap()
    await expect(bar(page)).toContainText('Revision 2 approved by')
    expect((await agent.get(run)).act.files).toHaveLength(10)
  })
})

test.describe('in Chinese', () => {
  test.use({ locale: 'zh-CN', projectLanguage: 'zh' })

  test('a plan inside one fence is read as a document, commented on and approved', async ({
    reviewerPage: page,
    agent,
  }) => {
    const run = await startRun(agent, '订单导出', CHINESE_PLAN)
    await page.goto(run)
    await expect(planText(page).getByRole('cell', { name: '实现分批读取' })).toBeVisible()
    await bar(page).getByRole('link', { name: '风险评估' }).click()
    await expect(page.getByRole('heading', { name: '五、风险评估' })).toBeFocused()
    await dragOver(page, '不完整的文件')
    await button(page, '评论').click()
    await page.keyboard.insertText('请在末尾写入校验行。')
    await expectAccessible(page)

    await button(page, 'Act').click()
    await expect(bar(page)).toContainText(/第 1 版已由 .+ 批准/)
    expect((await agent.get(`${run}/reviews`)).reviews[0].comments).toMatchObject([
      { quote: '不完整的文件', body: '请在末尾写入校验行。' },
    ])
  })
})
