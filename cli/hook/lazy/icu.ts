// The hook's bundles share this one copy of the ICU formatter. `scripts/build/hook.ts` points their imports here.
export { createTranslator } from 'use-intl/core'
