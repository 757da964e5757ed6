'use client'

import { useTranslations } from 'next-intl'
import type { ReactElement } from 'react'
import { Field, Select } from '@/components/ui/field'
import { ROLES, type Role } from '@/lib/domain/roles'

export function RoleField({
  value,
  onChange,
}: {
  value: Role
  onChange: (role: Role) => void
}): ReactElement {
  const t = useTranslations()
  return (
    <Field label={t('members.role')} description={t(`members.roleHelp.${value}`)}>
      <Select value={value} onChange={(event) => onChange(event.target.value as Role)}>
        {ROLES.map((role) => (
          <option key={role} value={role}>
            {t(`common.role.${role}`)}
          </option>
        ))}
      </Select>
    </Field>
  )
}
