/** Each client has its own way to put the server's name before a tool's. */
const OWN_TOOL =
  /^(?:mcp[_:]{1,2})?actgate[_.:/-]{1,2}(get_status|submit_plan|wait_for_review|request_files|follow_up|request_command|update_task|apply_diff|report_result|switch_mode|start_run|run_in_sandbox)$/

/** Which of Actgate's MCP tools a client's name stands for. */
export function ownToolOf(tool: string): string | undefined {
  return OWN_TOOL.exec(tool)?.[1]
}
