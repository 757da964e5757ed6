// The four model APIs, each cut down to one tool call or one text for an answer.

export interface ToolUse {
  name: string
  namespace?: string
  /** Text is the input of a free-form tool. */
  input: object | string
}

export type Answer = ToolUse | { text: string }

interface Wire {
  path: RegExp
  /** What the tool with this call id gave back, once the client has sent it. */
  resultOf(request, id: string): unknown
  /** `tokens` is how large the request is said to have been. */
  events(answer: Answer, id: string, tokens: number): object[]
}

const messages: Wire = {
  path: /\/messages$/,
  resultOf: (request, id) =>
    request.messages.flatMap((message) => message.content).find((block) => block.tool_use_id === id)?.content,
  events(answer, id, tokens) {
    const usage = { input_tokens: tokens, output_tokens: 1 }
    const [block, delta] =
      'text' in answer
        ? [
            { type: 'text', text: '' },
            { type: 'text_delta', text: answer.text },
          ]
        : [
            { type: 'tool_use', id, name: answer.name, input: {} },
            { type: 'input_json_delta', partial_json: JSON.stringify(answer.input) },
          ]
    return [
      {
        type: 'message_start',
        message: {
          id: `msg_${id}`,
          type: 'message',
          role: 'assistant',
          model: 'scripted',
          content: [],
          usage,
        },
      },
      { type: 'content_block_start', index: 0, content_block: block },
      { type: 'content_block_delta', index: 0, delta },
      { type: 'content_block_stop', index: 0 },
      { type: 'message_delta', delta: { stop_reason: 'text' in answer ? 'end_turn' : 'tool_use' }, usage },
      { type: 'message_stop' },
    ]
  },
}

function responseItem(answer: Answer, id: string) {
  if ('text' in answer) {
    return {
      type: 'message',
      id: `msg_${id}`,
      role: 'assistant',
      content: [{ type: 'output_text', text: answer.text }],
    }
  }
  const { input, ...tool } = answer
  return typeof input === 'string'
    ? { type: 'custom_tool_call', call_id: id, ...tool, input }
    : { type: 'function_call', call_id: id, ...tool, arguments: JSON.stringify(input) }
}

const responses: Wire = {
  path: /\/responses$/,
  resultOf: (request, id) => request.input.find((item) => item.call_id === id && 'output' in item)?.output,
  events: (answer, id, tokens) => [
    { type: 'response.created', response: { id } },
    { type: 'response.output_item.done', output_index: 0, item: responseItem(answer, id) },
    {
      type: 'response.completed',
      response: { id, usage: { input_tokens: tokens, output_tokens: 1, total_tokens: tokens + 1 } },
    },
  ],
}

const chatCompletions: Wire = {
  path: /\/chat\/completions$/,
  resultOf: (request, id) => request.messages.find((message) => message.tool_call_id === id)?.content,
  events(answer, id, tokens) {
    const call = (tool: ToolUse) => ({ name: tool.name, arguments: JSON.stringify(tool.input) })
    const content =
      'text' in answer
        ? { content: answer.text }
        : { tool_calls: [{ index: 0, id, type: 'function', function: call(answer) }] }
    const usage = { prompt_tokens: tokens, completion_tokens: 1, total_tokens: tokens + 1 }
    return [
      { id, choices: [{ index: 0, delta: { role: 'assistant', ...content } }] },
      {
        id,
        usage,
        choices: [{ index: 0, delta: {}, finish_reason: 'text' in answer ? 'stop' : 'tool_calls' }],
      },
    ]
  },
}

const generateContent: Wire = {
  path: /generateContent$/i,
  resultOf: (request, id) =>
    request.contents
      .flatMap((content) => content.parts)
      .find((part) => part.functionResponse?.id?.includes(id))?.functionResponse.response,
  events(answer, id, tokens) {
    const part = 'text' in answer ? answer : { functionCall: { id, name: answer.name, args: answer.input } }
    const candidates = [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }]
    return [{ candidates, usageMetadata: { promptTokenCount: tokens, totalTokenCount: tokens + 1 } }]
  },
}

export const WIRES = [messages, responses, chatCompletions, generateContent]
