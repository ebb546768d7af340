# What library calls do. A pattern is `package:Tail`; the package "" is the global scope and "*" any receiver.
# `|` separates alternatives on either side.

sinks:
  - kind: shell
    command: true
    calls:
      - subprocess:run|call|check_call|check_output|Popen|getoutput|getstatusoutput
      - os:system|popen|execv|execve|execvp|execvpe|execl|execle|execlp|spawnv|spawnvp|spawnl|spawnlp|posix_spawn|posix_spawnp|startfile
      - asyncio:create_subprocess_shell|create_subprocess_exec
      - anyio|trio:run_process|open_process
      - pty|pexpect|node-pty|@lydell/node-pty|ptyprocess:spawn
      - child_process:exec|execSync|execFile|execFileSync|spawn|spawnSync|fork
      - execa:execa|execaSync|execaCommand|execaCommandSync|execaNode|$
      - :execSync|execFileSync|spawnSync|execa|cross-spawn|nano-spawn|Bun.spawn|Bun.spawnSync|Deno.Command
      - zx|bun:$
      - :Bun.$
      - invoke:run|sudo
      - fabric:Connection.run|Connection.sudo
      - asyncssh:connect.run|connect.create_process
      - click|typer:CliRunner.invoke
      - shelljs|tinyexec:exec
      - tinyexec:x
      - cross-spawn:sync|spawn
  - kind: shell
    command: true
    program: git
    calls: ["simple-git:raw"]
  - kind: code
    calls:
      - :eval|exec|window.eval
      - vm:runInContext|runInNewContext|runInThisContext|Script|compileFunction
      - code:InteractiveConsole.push|runsource|runcode
      - runpy:run_path|run_module
  - kind: code
    target: ["-1"]
    calls: [":Function"]
  - kind: code
    only_with: [1.eval]
    calls: ["worker_threads:Worker"]
  - kind: process
    calls: ["webbrowser:open|open_new|open_new_tab"]
    target: ["0", url]
    minor: true
  - kind: process
    calls: ["ctypes:ShellExecuteW|ShellExecuteA"]
    target: ["2"]
  - kind: process
    calls: ["open:openApp"]
    target: ["0", url]
    minor: true
  - kind: process
    calls: ["pytest:main", "pip:main", "django:call_command"]
  - kind: code
    target: ["1"]
    calls: ["importlib:spec_from_file_location"]
  - kind: code
    calls: ["@aws-sdk/client-lambda:InvokeCommand"]
  - kind: code
    calls: ["puppeteer*|playwright*|patchright|pyppeteer|nodriver|zendriver:evaluate|evaluateHandle", "?:page.evaluate|tab.evaluate", "selenium:execute_script"]
  - kind: code
    target: [expression, params.expression, 0.expression]
    calls: ["*:Runtime.evaluate"]
  - kind: browser
    calls: ["puppeteer*|playwright*:check|select|selectOption|select_option|setInputFiles|set_input_files", "?:page.select|selectOption|select_option"]
  - kind: browser  # input to the desktop
    calls:
      - ctypes:user32.mouse_event|user32.keybd_event|user32.SendInput
      - win32api:mouse_event|keybd_event
      - Quartz:CGEventPost
      - ApplicationServices:AXUIElementPerformAction|AXUIElementSetAttributeValue
  - kind: process
    idle_at_zero: ["1"]
    calls: ["os:kill|killpg", ":process.kill|tree-kill"]
  - kind: file-delete
    target: ["0", path]
    calls:
      - os:remove|unlink|rmdir|removedirs
      - shutil|aioshutil:rmtree
      - aiofiles:remove|unlink|rmdir
      - send2trash:send2trash
      - fs|fs-extra|graceful-fs:rm|rmSync|unlink|unlinkSync|rmdir|rmdirSync|remove|removeSync|emptyDir|emptyDirSync
      - rimraf:rimraf|rimrafSync|sync
      - :rimraf|del|trash|Deno.remove
  - kind: file-delete
    target: [self, "0"]
    calls: ["*:unlink|rmdir"]
  - kind: file-write
    target: ["0", file, path]
    mode: ["1", mode]
    calls: [":open", "io|codecs|gzip|bz2|lzma|aiofiles|tarfile|fs:open", "fs:openSync", "anyio:open_file", "zipfile:ZipFile", "os:fdopen", "io:FileIO", "h5py:File"]
  - kind: file-write
    target: ["0", path]
    mode: ["1", flags]
    calls: ["os:open"]
  - kind: file-write
    target: ["0", files]
    only_with: [inplace]
    calls: ["fileinput:input|FileInput"]
  - kind: file-write
    target: [self]
    mode: ["0", mode]
    calls: ["*:open"]
  - kind: file-write
    target: [self]
    calls: ["*:write_text|write_bytes", "pathlib|anyio:touch|chmod|symlink_to|hardlink_to"]
  - kind: file-write
    target: [self, "0"]
    arity: 1
    calls: ["pathlib|anyio:rename|replace"]
  - kind: file-write
    target: ["0", fp, file, filename, path]
    calls:
      - PIL|docx|pptx|openpyxl|fitz|pymupdf|numpy|qrcode:save
      - pandas:to_json|to_html|to_pickle|to_feather|ExcelWriter
      - polars:write_csv|write_json|write_parquet|write_excel
      - numpy:savetxt|savez|savez_compressed|tofile
      - scipy:savemat|wavfile.write
      - pydub:export
      - geopandas:to_file
      - xarray:to_netcdf|to_zarr
      - xlsxwriter:Workbook
      - networkx:write_graphml|write_gexf|write_gml|write_edgelist
      - dotenv:set_key|unset_key
      - fluent-ffmpeg:output|save|saveToFile
      - sharp:toFile
      - cv2:imwrite
      - fpdf:output
      - reportlab:SimpleDocTemplate|Canvas
      - adm-zip:extractAllTo|writeZip
      - xml|lxml|defusedxml:write
      - plotly:write_html|write_image|write_json
  - kind: file-write
    target: ["0", path, path_or_buf]
    calls:
      - fs|fs-extra|graceful-fs:writeFile|writeFileSync|appendFile|appendFileSync|createWriteStream|truncate|truncateSync|chmod|chmodSync|chown|chownSync
      - fs-extra:outputFile|outputFileSync|writeJson|writeJsonSync|writeJSON|writeJSONSync|outputJson|outputJsonSync|outputJSON
      - fs-extra:ensureFile|ensureFileSync|createFile|createFileSync
      - os:chmod|chown|truncate|utime
      - shutil:chown
      - :Bun.write|Deno.writeTextFile|Deno.writeFile|write-file-atomic
      - "*:to_csv|to_excel|to_parquet|savefig|extractall"
  - kind: file-write
    target: [path, 0.path]
    calls: ["playwright*|puppeteer*:screenshot|pdf", "?:page.screenshot|page.pdf|get_page.screenshot"]
  - kind: file-write
    target: ["0", "1", dst]
    calls:
      - os:rename|renames|replace|symlink|link
      - shutil:move|make_archive|unpack_archive
      - fs|fs-extra|graceful-fs:rename|renameSync|move|moveSync|symlink|symlinkSync|link|linkSync|ensureSymlink
  - kind: file-write
    target: ["1", dst, filename]
    calls:
      - shutil:copy|copy2|copyfile|copytree
      - fs|fs-extra|graceful-fs:copyFile|copyFileSync|cp|cpSync|copy|copySync
      - urllib:urlretrieve
      - joblib:dump
      - zipfile|tarfile:extract
  - kind: file-write
    target: ["0", filename]
    calls: ["shelve:open"]
  - kind: file-write
    target: [0.cwd, 0.C, 1.dir]
    calls: ["tar:x|extract", ":extract-zip"]
  - kind: file-write
    only_with: [output]
    target: [output]
    calls: ["mss:shot|to_png"]
  - kind: file-write
    only_with: [local_dir]
    target: [local_dir]
    calls: ["huggingface_hub:snapshot_download|hf_hub_download"]
  - kind: file-write
    target: ["2", Filename]
    calls: ["boto3|aioboto3:client.download_file"]
  - kind: file-write
    minor: true
    target: ["0", name]
    calls: ["os|aiofiles:mkdir|makedirs", "fs|fs-extra|graceful-fs:mkdir|mkdirSync|ensureDir|ensureDirSync|mkdirp"]
  - kind: file-write
    minor: true
    target: [self, "0"]
    calls: ["*:mkdir"]
  - kind: database
    calls: ["@elastic/elasticsearch|@opensearch-project/*|elasticsearch|opensearchpy:Client.index|Client.bulk|Elasticsearch.index|Elasticsearch.bulk|AsyncElasticsearch.index|AsyncElasticsearch.bulk|OpenSearch.index|OpenSearch.bulk"]
  - kind: database
    calls: ["pandas:to_sql", "polars:write_database", "winreg:SetValue|SetValueEx"]
  - kind: process
    target: [self]
    calls: ["docker:containers.get.stop|containers.get.start|containers.get.pause"]
  - kind: message
    calls: ["imaplib:store"]
  - kind: message
    calls:
      - smtplib|aiosmtplib:sendmail|send_message|send
      - "*:sendMail|send_mail|chat_postMessage|chat.postMessage"
      - twilio:messages.create|calls.create
      - resend:emails.send|Emails.send
      - "@sendgrid/mail|sendgrid:send"
  - kind: payment
    calls:
      - stripe:Charge.create|Refund.create|Transfer.create|Payout.create|PaymentIntent.create|PaymentIntent.confirm
      - stripe:charges.create|refunds.create|transfers.create|payouts.create|paymentIntents.create|payment_intents.create
      - eth_account:sign_typed_data
      - x402*|@x402/*:handle_402_response|create_payment_payload|createPaymentPayload|createPaymentHeader
      - x402*:x402_requests.get|x402_requests.post|x402_requests.request|wrapRequestsWithPayment.get|wrapRequestsWithPayment.post
      - "*:sendTransaction|send_transaction|sendRawTransaction|send_raw_transaction|writeContract|sendAndConfirmTransaction|signAndSendTransaction|signOrSendTX"
  - kind: deploy
    calls:
      - boto3|aioboto3:terminate_instances|run_instances|create_stack|update_stack|delete_stack|update_function_code
      - kubernetes:create_namespaced_deployment|patch_namespaced_deployment|delete_namespaced_deployment

# Methods of clients that change something, though their verbs alone would not say so.
writers:
  - calls:
      - google*|firebase*|@google-cloud/*:doc.set|document.set|collection.add|values.append|values.clear|files.copy
      - "@notionhq/client|notion_client:children.append"
      - "@slack/*:reactions.add|pins.add"
      - github:get_pull.merge|add_to_labels|add_to_assignees
      - octokit|@octokit/*|@actions/github:pulls.merge|addLabels|addAssignees|addCollaborator|reRunWorkflow|reRunWorkflowFailedJobs
      - jira|atlassian:add_comment|add_attachment|add_worklog|add_watcher|issue.update
      - gspread:append_row|append_rows|add_worksheet|worksheet.clear|sheet1.clear
      - google*:events.quickAdd
      - keyring:set_password
      - boto3|aioboto3:run_task|request_spot_instances
      - kubernetes:connect_get_namespaced_pod_exec|connect_post_namespaced_pod_exec
      - sqlalchemy|sqlmodel:Session.merge
      - drizzle-orm:update.set
      - knex:where.update
      - git:git.reset|git.add|index.add|origin.push|remote.push|clone_from
      - simple-git:reset|add
      - docker:containers.run
      - dockerode:getContainer.stop|getContainer.start
      - redis|ioredis:flushall|flushdb|flushAll|flushDb|set|setex|mset|hset|hSet|lpush|rpush|lPush|rPush|sadd|sAdd|zadd|zAdd|xadd|xAdd|hdel|hDel|lrem|srem|zrem|expire|getdel|lpop|rpop|incrby|hincrby
      - couchbase|acouchbase:collection.replace|default_collection.replace
      - sqlalchemy:update|insert
      - chromadb:get_collection.add|get_or_create_collection.add
      - bullmq:Queue.add
      - confluent_kafka:produce
      - boto3|aioboto3:client.invoke|authorize_security_group_ingress|authorize_security_group_egress
      - ftplib:storbinary|storlines
      - web3:transact
      - pyautogui:hotkey|typewrite|keyDown
      - temporalio:signal
      - glide|redis|valkey:arrpop|arrappend|arrinsert|arrtrim|strappend|numincrby
      - jupyter_client:start_kernel
      - google*:users.watch

# Functions that the analysis sees through. auditor/code/flow/builtins.py has the behaviours.
builtins:
  - acts: passes
    calls:
      - util:promisify
      - asyncio:run|create_task|ensure_future|shield
      - copy:copy|deepcopy
      - contextlib:closing|aclosing|enter_context|enter_async_context
      - textwrap:dedent
      - dataclasses:asdict
      - types:MappingProxyType
      - shell-quote:parse
      - sqlalchemy:text
      - asgiref:sync_to_async|async_to_sync
      - asyncer:asyncify|syncify|runnify
      - "*:run_until_complete|recorder.ai|recorder.mcp"
      - "@tanstack/ai:defineChatMiddleware"
      - langchain*|@langchain/*:RunnableLambda|RunnableLambda.from
      - react:useCallback
      - effect:runPromise|runSync
      - :Promise.resolve|Promise.all|Promise.allSettled|Object.freeze|Object.create|Object.getPrototypeOf|structuredClone|str|String|staticmethod|dedent
  - {acts: passes, option: ["1"], calls: ["typing:cast", "class-transformer:plainToInstance|plainToClass"]}
  - {acts: passes, option: ["0", code], calls: ["types:FunctionType"]}
  - {acts: passes, option: ["2"], calls: ["re:sub"]}
  - acts: passes  # into the agent's own memory
    option: ["0", filename, namespace]
    calls:
      - google.adk:save_artifact
      - langgraph|langchain*|@langchain/*:store.put|store.aput|InMemoryStore.put|InMemoryStore.aput|BaseStore.put|BaseStore.aput
      - "?:tool_context.save_artifact|runtime.store.put|runtime.store.aput"
  - {acts: takes, calls: ["asyncio|queue:Queue.get|Queue.get_nowait"]}
  - {acts: hides, calls: ["contextvars:ContextVar.get", "queue:get", "asyncio:Queue.get", "threading:local"]}
  - {acts: connects, calls: ["asyncio:open_connection|open_unix_connection"]}
  - {acts: loads, calls: ["importlib:import_module", ":__import__|import|require|process.getBuiltinModule"]}
  - {acts: awaits, calls: ["asyncio:wait_for"]}
  - {acts: invokes, calls: ["asyncio:to_thread", "atexit:register", "anyio:run_sync", "concurrent:submit", "starlette|fastapi:run_in_threadpool"]}
  - {acts: invokes, calls: ["effect:Effect.suspend|Effect.gen|Effect.promise|Effect.sync"]}
  - {acts: invokes, option: [0.try, "0"], calls: ["effect:Effect.tryPromise|Effect.try"]}
  - {acts: invokes, option: ["1"], calls: ["*:run_in_executor|call_later", "async_hooks:AsyncLocalStorage.run", "threading:Timer"]}
  - {acts: invokes, option: ["0", func], calls: ["apscheduler:add_job", "*:call_soon"]}
  - {acts: starts, option: [target], calls: ["threading:Thread", "multiprocessing:Process"]}
  - {acts: invokes, calls: ["react:useMemo", ":Reflect.apply"]}
  - {acts: mutation, option: [0.mutationFn], calls: ["@tanstack/*-query|react-query:useMutation"]}
  - {acts: decorates, calls: ["wrapt:decorator"]}
  - {acts: binds, calls: ["functools:partial"]}
  - {acts: keeps, calls: ["functools:wraps"]}
  - {acts: setting, calls: ["os:getenv|environ.get"]}
  - {acts: default, option: [default, "0"], calls: ["pydantic:Field|PrivateAttr", "dataclasses|attrs:field", "typer:Option"]}
  - {acts: attribute, calls: [":getattr|Reflect.get"]}
  - {acts: class, calls: [":type"]}
  - {acts: pool, calls: ["collections:defaultdict"]}
  - {acts: truth, calls: [":bool|Boolean"]}
  - {acts: list, calls: [":list|tuple|set|frozenset|sorted|reversed|Set|Array.from"]}
  - {acts: first, calls: [":next|Promise.race"]}
  - {acts: any, calls: [":any"]}
  - {acts: all, calls: [":all"]}
  - {acts: filters, calls: [":filter"]}
  - {acts: maps, calls: [":map"]}
  - {acts: flattens, calls: [":sum", "itertools:chain|chain.from_iterable"]}
  - {acts: own_module, calls: [":globals"]}
  - {acts: asserts, calls: [":assert|assert.ok|assert.strict|invariant|tiny-invariant"]}
  - {acts: dismissed, calls: ["@clack/*:isCancel"]}
  - {acts: wildcard, calls: ["fnmatch:fnmatch|fnmatchcase", ":minimatch|minimatch.minimatch", "micromatch|picomatch:isMatch"]}
  - {acts: keyed, calls: [":dict.fromkeys"]}
  - {acts: numbered, calls: [":enumerate"]}
  - {acts: zipped, calls: [":zip"]}
  - {acts: record, calls: [":dict|Map|Object.fromEntries", "collections:OrderedDict", "types:SimpleNamespace", "weakref:WeakValueDictionary"]}
  - {acts: assigns, calls: [":Object.assign|lodash/merge|lodash.merge"]}
  - {acts: copies, calls: ["dataclasses|copy:replace"]}
  - {acts: view, calls: [":Object.values|Object.entries|Object.keys"]}
  - {acts: members, calls: [":dir", "inspect:getmembers"]}
  - {acts: promise, calls: [":Promise"]}
  - {acts: defers, calls: ["asyncio|queue:Queue.put|Queue.put_nowait", "asyncio:write|sendto", "os:write", "*:stdin.write"]}
  - {acts: pauses, calls: ["@langchain/*:isGraphInterrupt|isGraphBubbleUp"]}
  - {acts: exits, calls: ["sys:exit", ":exit|process.exit"]}

# Libraries and globals that work on data only. Their sinks, above, are the exceptions.
pure: [
  abc, argparse, array, ast, base64, binascii, bisect, bs4, calendar, collections,
  copy, csv, dataclasses, datetime, dateutil, decimal, difflib, email, enum, fnmatch, fractions, functools, getpass, glob,
  hashlib, heapq, hmac, html, importlib, inspect, io, ipaddress, itertools, jinja2, json, json5, jsonschema, logging, loguru,
  markdown, markdownify, math, mimetypes, operator, os, platform, posixpath, pprint, pydantic, pytz, weakref, random,
  re, scipy, secrets, sklearn, sympy, networkx, shlex, shutil, statistics, string, struct, structlog, sys, tempfile, textwrap, threading, tiktoken,
  time, toml, tomllib, traceback, types, typing, typing_extensions, unicodedata, urllib.parse, uuid, warnings, yaml,
  agentack, auditor, zoneinfo, opentelemetry, mcp.types, dotenv, tenacity, orjson, textual.widgets,
  abs, all, any, bytes, bytearray, callable, chr, divmod, filter, float, format, globals, hasattr, hash, hex, id, int,
  issubclass, iter, len, map, max, min, object, open, ord, pow, print, range, repr, round, setattr, sum, super, type, vars,
  ascii, bin, complex, memoryview, oct, slice, locals, structuredClone, decodeURI,
  zip, dict, list, set, str, bool, getattr, next, Exception, ValueError, TypeError, KeyError, RuntimeError, ImportError,
  NotImplementedError, PermissionError, FileNotFoundError,
  AbortController, AbortSignal, Array, BigInt, Blob, Boolean, Buffer, Date, DOMParser, Error, FormData, Headers, Intl, JSON, Map, Math,
  Number, Object, Promise, RangeError, Reflect, RegExp, Response, Set, String, Symbol, TextDecoder, TextEncoder, URL,
  URLSearchParams, Uint8Array, WeakMap, WeakRef, WeakSet, atob, btoa, clearInterval, clearTimeout, console, decodeURIComponent, encodeURI,
  encodeURIComponent, isFinite, isNaN, parseFloat, parseInt, performance, perf_hooks, process, queueMicrotask, setImmediate,
  setInterval, setTimeout, ajv, assert, buffer, chalk, cheerio, crypto, date-fns, dayjs, diff, events, fast-glob, fs, fs-extra,
  ignore, js-yaml, lodash, lodash-es, luxon, mathjs, jsdom, marked, mime, mime-types, minimatch, moment, nanoid, ora, path, picocolors, picomatch, pino,
  querystring, react, semver, stream, turndown, url, util, winston, clsx, serialize-error, tailwind-merge,
  zlib, zod, zod-to-json-schema, "@opentelemetry",
  arktype, joi, structural, superstruct, valibot, yup, "@sinclair", fast-xml-parser, jsonrepair, i18next, react-i18next,
  react-hot-toast, sonner,
]

# The same, for libraries whose objects have sinks among their methods.
in_memory: [
  asyncio, cachetools, contextlib, contextvars, queue, pathlib, numpy, pandas, polars, matplotlib, PIL, qrcode, docx, pptx, openpyxl, fitz,
  click, typer, pymupdf, rich, sharp, plotly, seaborn, statsmodels, lxml, xml, defusedxml,
]

http_libraries: [
  requests, httpx, aiohttp, urllib, urllib3, http, https, niquests, curl_cffi, hishel,
  fetch, axios, got, ky, node-fetch, cross-fetch, undici, superagent, ofetch,
]

# Command lines
reading_programs: [
  ls, cat, head, tail, grep, egrep, rg, ripgrep, ag, fd, find, wc, stat, file, du, df, ps, pgrep, lsof, netstat, ss, uname,
  whoami, id, pwd, which, where, date, echo, printf, env, printenv, hostname, uptime, free, tree, diff, sort, uniq, cut, tr,
  awk, sed, jq, ping, dig, nslookup, whois, cd, test, "true", realpath, readlink, basename, dirname, ffprobe, pdftotext, curl,
  nvidia-smi, tasklist, sw_vers, mdfind, pbpaste, tsc, mypy, pyright, sleep, command, type, traceroute, journalctl,
]
writing_programs: [
  pkill, killall, taskkill, dd, rsync, scp, ln, zip, shred, setfacl, chattr, useradd, userdel, usermod, ssh-keygen, dropdb, createdb,
]
# Words after a program that settle what it does, though their verbs would not.
reading_flags:
  git: [merge-base, merge-tree]
  pip: [freeze]
  unzip: [-l]
writing_flags:
  find: [-delete, -exec]
  sed: [-i]
  curl: [-X, --request, -d, --data, --data-raw, --data-binary, --json, -F, --form, -o, -O, -T, --upload-file]
  git: [-d, -D, -m, -b, cherry-pick, bisect, am, gc, init, switch, filter-branch]
  gh: [--approve, --request-changes, -X, --method, ready]
  ruff: [format, --fix]
  eslint: [--fix]
  prettier: [--write, -w]
  osascript: [make, delete, send, move, save, keystroke, click, create]
  gofmt: [-w]
  docker: [run, up, down, rmi, load]
  docker-compose: [run, up, down]
  podman: [run, up, down, rmi, load]
  vagrant: [up, halt]
  kubectl: [use-context, annotate, taint]
  terraform: [init, taint]
  cargo: [fix]
  go: [tidy, generate]
  npm: [ci, i, fix]
  nvm: [use]
  sam: [invoke]
  crontab: [-r]
  dpkg: [-i, -r, -P]
  iptables: [-A, -I, -D, -F]
  launchctl: [load, unload, bootstrap, bootout, kickstart]
  pacman: [-S, -Syu, -R, -Rs, -Rns]
  redis-cli: [FLUSHALL, FLUSHDB, DEL, SET]
  rpm: [-i, -U, -e]
  schtasks: [/create, /delete, /change, /run]
  systemctl: [reload, daemon-reload, mask, unmask]
  tar: [-xf, -xzf, -xvf, -cf, -czf, xf, xzf, czf]
  ufw: [allow]
  xdotool: [key]
  zfs: [snapshot]
interpreters: [sh, bash, zsh, dash, fish, cmd, powershell, pwsh, python, python3, node, deno, ruby, perl, php]
launchers: [sudo, env, nohup, timeout, time, nice, xargs, npx, uvx]
# With one of these, a program only shows something.
showing_flags: [--version, --help, --list, --dry-run]
# The word after one of these is a script, or a file to write.
inline_flags: [-c, -lc, -ic, /c, -e, -command, --eval]
output_flags: [-o, --outfile, --output-file, --output-dir]
# These write to their last argument.
converters: [ffmpeg, magick, sox]
# For these, `-o` is no file to write.
without_output_files: [kubectl, oc, az, aws, helm, gh, doctl, docker, ssh, journalctl, systemctl, lsblk, argocd, flux, mount]
database_shells: [psql, mysql, mariadb, sqlite3, duckdb, mongosh, mongo]
# These sound like reading, and run the project's own code.
running_subcommands: [test]

# The kind of effect that words in a client's name point to. The first match wins; the default is http-write.
kinds:
  payment: [stripe, paypal, refund, refunds, payment, payments, payout, charge, pay, wallet]
  browser: [playwright, puppeteer, selenium, browser, click, locator, keyboard, mouse, pyautogui]
  shell: [shell, bash, terminal, ssh]
  code: [repl, interpreter, kernel, python, eval]
  message: [smtp, mail, email, emails, sms, slack, telegram, discord, tweet, notify, message, messages, reply]
  deploy: [deploy, deployment, kubernetes, helm, terraform, rollout]
  database: [sql, db, database, cursor, prisma, mongo, mongodb, pymongo, collection, redis, supabase, sqlalchemy]
  process: [docker, container, containers, process, kill]
  file-write: [file, files, fs, filesystem, git, directory]
