// Imported like any module, but `cli/hook/start.ts` loads it only when one of these names is first read.
export { HOOK_TEXT } from '@/lib/i18n/catalogs/hook'
export { SANDBOX_TEXT } from '@/lib/i18n/catalogs/sandbox'
export { TOOL_CALL_TEXT } from '@/lib/i18n/catalogs/tool-calls'
