'use client'

import { useTranslations } from 'next-intl'
import { type FormEvent, type ReactElement, useState } from 'react'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { Field, Input, Select } from '@/components/ui/field'
import { Card } from '@/components/ui/layout'
import { confirmConnection, createProject } from '@/lib/client/actions'
import { useRead } from '@/lib/client/queries'
import { useAction } from '@/lib/client/use-action'
import { useCan } from '@/lib/client/viewer'
import type { Project } from '@/lib/contracts/resources/project'
import { isConfirmationCode } from '@/lib/domain/connection/sign-in'
import { isActgateError } from '@/lib/domain/errors'
import { ConnectionStatus } from './connection-status'

const NEW_PROJECT = 'new'

interface ConnectFormProps {
  tokenHash: string
  tokenName: string
  /** The terminal asks to sign its machine in, and not only to connect one project. */
  isMachine: boolean
  /** The name of the project that the terminal expects. */
  suggested: string
  projects: Project[]
  wasUsed: boolean
}

export function ConnectForm({
  tokenHash,
  tokenName,
  isMachine,
  suggested,
  ...given
}: ConnectFormProps): ReactElement {
  const t = useTranslations('connect')
  const canReview = useCan('review')
  const canAdminister = useCan('administer')
  const [projects, setProjects] = useState(given.projects)
  const [choice, setChoice] = useState(() => firstChoice(projects, suggested))
  const [isWrongCode, setWrongCode] = useState(false)
  const [wasUsed, setWasUsed] = useState(given.wasUsed)
  const read = useRead()
  const create = useAction(createProject)
  const confirm = useAction(confirmConnection)

  async function submit(event: FormEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault()
    const form = new FormData(event.currentTarget)
    const field = (name: string): string => String(form.get(name) ?? '')
    // Checked here too, so that a slip leaves no project behind.
    const isRight = isConfirmationCode(field('code'), tokenHash)
    setWrongCode(!isRight)
    if (!isRight) return
    const confirmFor = (project: string): void =>
      confirm.mutate({
        token_hash: tokenHash,
        code: field('code'),
        project,
        name: field('token').trim() || null,
        machine: isMachine,
      })
    const onSuccess = (project: Project): void => {
      setProjects([...projects, project])
      setChoice(project.id)
      confirmFor(project.id)
    }
    if (choice !== NEW_PROJECT) return confirmFor(choice)
    // The link may have been used in another tab since this one opened.
    const link = await read('getConnection', { token_hash: tokenHash }).catch(() => null)
    if (link && link.status !== 'open') return setWasUsed(true)
    create.mutate({ name: field('name'), language: field('language') === 'zh' ? 'zh' : 'en' }, { onSuccess })
  }

  if (!canReview) return <Callout tone="warning">{t('needsReviewer')}</Callout>
  if (projects.length === 0 && !canAdminister) return <Callout tone="warning">{t('noProjects')}</Callout>
  if (confirm.isSuccess) return <ConnectionStatus tokenHash={tokenHash} />
  if (wasUsed || (isActgateError(confirm.error) && confirm.error.code === 'already_exists')) {
    return (
      <Callout tone="warning" role="alert">
        {t('used')}
      </Callout>
    )
  }
  return (
    <Card className="p-5">
      <form onSubmit={submit} className="flex flex-col gap-4">
        <Callout>
          {t.rich('caution', { code: (text) => <code className="whitespace-nowrap text-xs">{text}</code> })}
        </Callout>
        <Field label={t('code')} error={isWrongCode && t('wrongCode')}>
          <Input
            name="code"
            required
            autoFocus
            autoComplete="off"
            spellCheck={false}
            placeholder="XXXX-XXXX"
            className="font-mono uppercase tracking-widest"
          />
        </Field>
        <Field label={t('project')}>
          <Select required value={choice} onChange={(event) => setChoice(event.target.value)}>
            <option value="" disabled>
              {t('choose')}
            </option>
            {projects.map((project) => (
              <option key={project.id} value={project.id}>
                {project.name}
              </option>
            ))}
            {canAdminister && <option value={NEW_PROJECT}>{t('newProject')}</option>}
          </Select>
        </Field>
        {choice === NEW_PROJECT && (
          <>
            <Field label={t('projectName')} error={create.errorMessage}>
              <Input name="name" required maxLength={100} defaultValue={suggested} />
            </Field>
            <Field label={t('language')}>
              <Select name="language" defaultValue="en">
                <option value="en">English</option>
                <option value="zh">中文</option>
              </Select>
            </Field>
          </>
        )}
        <Field label={t('tokenName')}>
          <Input name="token" maxLength={100} defaultValue={tokenName} />
        </Field>
        {confirm.errorMessage && (
          <Callout tone="danger" role="alert">
            {confirm.errorMessage}
          </Callout>
        )}
        <Button type="submit" variant="primary" size="lg" pending={create.isPending || confirm.isPending}>
          {t('submit')}
        </Button>
      </form>
    </Card>
  )
}

/** Another repository's project is never chosen for the person. */
function firstChoice(projects: Project[], suggested: string): string {
  if (projects.length === 0) return NEW_PROJECT
  return (
    projects.find(({ id, name }) => id === suggested || name.toLowerCase() === suggested.toLowerCase())?.id ??
    ''
  )
}
