name: agno
title: Agno
python:
  fix: Set `requires_confirmation=True` on the tool, or list it in the toolkit's `requires_confirmation_tools`.
  follow_up: When the run pauses, ask a person, call `confirm()` or `reject()` on each requirement, then `continue_run`.
  triggers: [agno.tools]
  tools:
    - calls: ["agno:tool"]
      handler: ["0"]
      name: [name]
      approval: [requires_confirmation, external_execution]
      switch: requires_confirmation=True
      checked_by: [pre_hook, tool_hooks.*]
      raises_to_deny: [StopAgentRun, RetryAgentRun, AgentRunException]
    - {calls: ["agno:Toolkit.register"], handler: ["0", function], name: [name]}
    - {calls: ["agno:MCPTools|MultiMCPTools"], effect: any, remote: true, approval: [requires_confirmation_tools]}
    - &toolkit
      calls: ["agno:ShellTools"]
      members: {run_shell_command: shell}
      approval: [requires_confirmation_tools]
      chosen_in: [include_tools]
      left_out_in: [exclude_tools]
      enabled_by: [enable_, ""]
      all_enabled_by: [all]
    - {<<: *toolkit, calls: ["agno:PythonTools"], members: {run_python_code: code, save_to_file_and_run: code}}
    - {<<: *toolkit, calls: ["agno:FileTools"], members: {save_file: file-write, delete_file: file-delete}, opt_in: [delete_file]}
    - {<<: *toolkit, calls: ["agno:LocalFileSystemTools"], members: {write_file: file-write}}
    - {<<: *toolkit, calls: ["agno:CodingTools"], members: {write_file: file-write, edit_file: file-write, run_shell: shell}, opt_in: [run_shell]}
    - {<<: *toolkit, calls: ["agno:SQLTools"], members: {run_sql_query: database}}
    - {<<: *toolkit, calls: ["agno:DuckDbTools"], members: {run_query: database}}
    - {<<: *toolkit, calls: ["agno:Neo4jTools"], members: {run_cypher_query: database}}
    - {<<: *toolkit, calls: ["agno:GoogleBigQueryTools"], members: {run_sql_query: database}}
    - <<: *toolkit
      calls: ["agno:DockerTools"]
      members: {exec_in_container: shell, run_container: process, stop_container: process, remove_container: process, remove_image: process, remove_volume: process}
    - {<<: *toolkit, calls: ["agno:E2BTools"], members: {run_python_code: code, run_command: shell}}
    - {<<: *toolkit, calls: ["agno:DaytonaTools"], members: {run_code: code, run_shell_command: shell}}
    - {<<: *toolkit, calls: ["agno:AWSLambdaTools"], members: {invoke_function: code}}
    - {<<: *toolkit, calls: ["agno:EvmTools"], members: {send_transaction: payment}}
    - {<<: *toolkit, calls: ["agno:CustomApiTools"], members: {make_request: http-write}}
    - {<<: *toolkit, calls: ["agno:EmailTools"], members: {email_user: message}}
    - {<<: *toolkit, calls: ["agno:ResendTools|AWSSESTool"], members: {send_email: message}}
    - <<: *toolkit
      calls: ["agno:GmailTools"]
      members: {send_email: message, send_email_reply: message, trash_message: http-write}
      opt_in: [trash_message]
    - {<<: *toolkit, calls: ["agno:SlackTools"], members: {send_message: message, send_message_thread: message, upload_file: message}}
    - {<<: *toolkit, calls: ["agno:DiscordTools"], members: {send_message: message, delete_message: message}}
    - {<<: *toolkit, calls: ["agno:TelegramTools|WebexTools"], members: {send_message: message}}
    - {<<: *toolkit, calls: ["agno:TwilioTools|PlivoTools"], members: {send_sms: message}}
    - {<<: *toolkit, calls: ["agno:WhatsAppTools"], members: {send_text_message: message, send_template_message: message}}
    - {<<: *toolkit, calls: ["agno:XTools"], members: {create_post: message, reply_to_post: message, send_dm: message}}
    - {<<: *toolkit, calls: ["agno:RedditTools"], members: {create_post: message, reply_to_post: message, reply_to_comment: message}}
    - <<: *toolkit
      calls: ["agno:GithubTools"]
      members: {delete_repository: http-write, create_issue: http-write, comment_on_issue: http-write, close_issue: http-write, create_pull_request: http-write, create_file: http-write, update_file: http-write, delete_file: http-write}
    - {<<: *toolkit, calls: ["agno:JiraTools"], members: {create_issue: http-write, add_comment: http-write}}
    - {<<: *toolkit, calls: ["agno:LinearTools"], members: {create_issue: http-write, update_issue: http-write}}
    - {<<: *toolkit, calls: ["agno:ConfluenceTools|NotionTools"], members: {create_page: http-write, update_page: http-write}}
    - {<<: *toolkit, calls: ["agno:ClickUpTools|TodoistTools"], members: {create_task: http-write, update_task: http-write, delete_task: http-write}}
    - {<<: *toolkit, calls: ["agno:TrelloTools"], members: {create_card: http-write, move_card: http-write}}
    - {<<: *toolkit, calls: ["agno:GoogleCalendarTools"], members: {create_event: http-write, update_event: http-write, delete_event: http-write}}
    - {<<: *toolkit, calls: ["agno:CalComTools"], members: {create_booking: http-write, reschedule_booking: http-write, cancel_booking: http-write}}
    - {<<: *toolkit, calls: ["agno:ZoomTools"], members: {schedule_meeting: http-write, delete_meeting: http-write}}
    - <<: *toolkit
      calls: ["agno:SalesforceTools"]
      members: {create_record: http-write, update_record: http-write, delete_record: http-write}
      opt_in: [create_record, update_record, delete_record]
  agents:
    - {calls: ["agno:Agent|Team"], tools: [tools], gates: [{option: tool_hooks.*, form: callback}]}
    - calls: ["agno:Toolkit"]
      tools: [tools]
      part: true
      registers: true
      gates: [{option: requires_confirmation_tools, form: names}]
    - {calls: ["agno:approval"], tools: ["0"], part: true, gates: [{option: self, form: all}]}
  grants:
    - {calls: ["*:confirm"], within: [requirements, requiring_confirmation]}
