import { describe, expect, it } from 'vitest'
import { LIMITS } from '@/lib/domain/limits'
import { classifyMessage, holdsShipping } from './classify'
// Model-written and model-labelled.
import messages from './fixtures/messages.json'
import { userWords } from './injected'
import { requestedLanguage } from './requested-language'

describe('classifyMessage', () => {
  describe.each(Object.entries(messages))('%s', (kind, texts) => {
    it.each(texts)('%j', (text) => {
      expect(classifyMessage(text).kind).toBe(kind)
    })
  })

  it('gives the same kind with CRLF, a BOM, surrounding space or full-width forms', () => {
    for (const [kind, texts] of Object.entries(messages)) {
      for (const text of texts) {
        const wide = text.replace(/[?!,]/g, (mark) => String.fromCharCode(mark.charCodeAt(0) + 0xfee0))
        expect(classifyMessage(`\ufeff ${wide.replaceAll('\n', '\r\n')} \r\n`).kind, text).toBe(kind)
      }
    }
  })

  it.each([
    ['ok, but change step 2', 'change'],
    ["Don't stop. Remove the cache.", 'remove'],
    ['use SQLite instead', 'instead'],
    ['能不能改成蓝色？', '改成'],
    ['請刪除這個檔案', '刪除'],
  ])('names the word that matched in %j', (text, matched) => {
    expect(classifyMessage(text)).toEqual({ kind: 'new_requirement', matched })
  })

  it.each([
    ['stop', true],
    ["that's wrong, stop it now", true],
    ['hang on a sec, let me look', true],
    ["don't push yet", true],
    ['先停一下', true],
    ['stop editing that file', true],
    ['pause until I review it', true],
    ['cancel the deploy', true],
    ["hold on, don't make any changes", true],
    ['别改了', true],
    ['先别提交', true],
    ["Fix the typo but don't commit", undefined],
    ["add a test. Don't push yet", undefined],
    ['wait, use a Map instead', undefined],
    ['stop using lodash', undefined],
    ['取消订单时也要发邮件，加一个通知', undefined],
  ])('tells a halt from a request in %j', (text, halts) => {
    expect(classifyMessage(text)).toEqual({ kind: 'new_requirement', matched: expect.any(String), halts })
  })

  it.each([
    ['do not open a PR', true],
    ['先别推送', true],
    ["commit it but don't push", false],
    ["don't forget to push", false],
    ['提交吧，不要推送', false],
    ['why?', null],
  ])('tells whether %j holds shipping back', (text, holds) => {
    expect([holdsShipping(text), classifyMessage(text).kind]).toEqual([holds, 'other'])
  })

  it.each(['a', '`', '“', 'x <skill>'])('finds a request after a largest body full of %j', (filler) => {
    const text = `x${filler.repeat(LIMITS.bodyBytes / Buffer.byteLength(filler))}\nadd a test`
    expect(classifyMessage(userWords(text))).toEqual({ kind: 'new_requirement', matched: 'add' })
  })
})

describe('userWords', () => {
  it.each([
    ['<system-reminder>Add a todo.</system-reminder>\nAct', 'Act'],
    ['<hook_context>Stop and plan.</hook_context>\n\ncontinue', 'continue'],
    ['<task-notification>\n<summary>Remove it</summary>\n</task-notification>', ''],
    ['<ide_selection file="a.ts">delete x</ide_selection>why?', 'why?'],
    ['thanks\n<system-reminder>cut short, remove', 'thanks'],
    ['remove the <system-reminder> tag', 'remove the <system-reminder> tag'],
    ['add a <button>Save</button>', 'add a <button>Save</button>'],
    [
      '<command-name>/clear</command-name>\n<command-message>clear</command-message>\n<command-args></command-args>',
      '',
    ],
    ['<command-name>/review</command-name><command-args>Act</command-args>', '/review Act'],
    [
      '<command-message>fix</command-message>\n<command-name>/fix</command-name>\n# Task\nAdd tests, then stop.',
      '',
    ],
    ['[Actgate wake-up] Call get_status, then stop.', ''],
    ['Stop hook feedback:\nAdd the header.', ''],
    ['This session is being continued from a previous conversation. Add a test.', ''],
    ['[Request interrupted by user]\nnot that', 'not that'],
  ])('reads %j as %j', (prompt, words) => {
    expect(userWords(prompt)).toBe(words)
  })
})

describe('requestedLanguage', () => {
  it.each([
    ['Please answer in English.', 'other'],
    ['can you reply to me in Japanese?', 'other'],
    ['English please', 'other'],
    ['请用英文回答', 'other'],
    ['請用英語回覆', 'other'],
    ['说中文', 'zh'],
    ['不要用英文回答，用中文', 'zh'],
    ['Answer in English. Actually, reply in Chinese.', 'zh'],
    ["don't answer in English", null],
    ['add an English translation', null],
    ['把注释改成英文', null],
    ['the test sends "answer in French"', null],
  ])('reads %j as %s', (text, language) => {
    expect(requestedLanguage(text)).toBe(language)
  })
})
