# Verbs, by whether they read or change something.

sets:
  read_verbs: >-
    get list read search find fetch query describe show view lookup look check count retrieve inspect browse scan
    validate verify test preview explain analyze analyse calculate compute estimate compare diff status stat stats info
    exists head peek ping parse extract summarize summarise translate format convert filter match grep glob ls cat tail
    log logs history blame resolve detect classify scrape crawl load recall think ask wait sleep watch poll suggest
    recommend select is has can should top health whoami lint audit review screenshot discover explore iter iterate paginate measure evaluate
    ps df du which tree snapshot geocode transcribe decode encode autocomplete reveal understand investigate diagnose assess infer enumerate visualize research details help version aggregate expand simulate
  write_verbs: >-
    create delete del remove update upsert insert put patch post send publish upload write save modify edit replace rename
    move copy archive unarchive trash untrash drop truncate destroy purge wipe erase prune revoke grant assign unassign
    invite merge push commit deploy undeploy redeploy rollback rollout revert restart reboot shutdown terminate kill stop
    start pause unpause resume cancel enable disable activate deactivate suspend unsuspend approve reject submit transfer
    refund charge pay buy sell purchase withdraw deposit swap mint burn stake trade book schedule reschedule reply
    comment forward share attach detach install uninstall upgrade provision scale trigger reset restore checkout add set
    unset clear append apply close reopen complete mark toggle ban unban kick block unblock mute unmute deny lock unlock follow
    unfollow subscribe unsubscribe like retweet tweet react pin unpin star fork clone sync import migrate register
    unregister link unlink rm rmdir mkdir mv cp chmod chown touch click type fill press drag hover notify email alter
    manage launch spawn duplicate rotate promote drain cordon evict flush place dispatch rerun retry enroll join leave
    stash rebase pull stage finalize void acknowledge dismiss transition store overwrite tag label change make
    build clean cleanup configure mutate broadcast sign undo accept decline snooze favorite unfavorite vote upvote downvote
    bookmark unbookmark repost unlike reorder resize rebuild regenerate reindex renew reassign resend reprocess
    unpublish unshare unstake bridge borrow repay claim redeem lend bid escalate demote abort
    initiate increment decrement incr decr prepend ingest expire invalidate mount unmount unzip seed backfill rsvp respond dial redo repair enqueue ship empty
    moderate transpose reroute reinvite reactivate unhide hide discard dissociate associate disassociate deregister decommission
    deprovision quarantine remediate rescan reinstall reimage relocate reallocate deallocate unenroll onboard offboard
    nominate endorse donate reimburse disburse settle liquidate airdrop expunge vacuum unstar unwatch
    uncomplete unmerge unlabel untag unsnooze uncordon extrude announce
    tap swipe paste uncheck adjust expose unexpose inhibit override defragment crosspost recache contest retract supersede
    amend redact reconfigure reconfig resubmit recreate reinstate reimport republish requeue unfreeze freeze unprotect ungroup
    inject eject teardown allocate reserve unreserve enrol unsave unaccept unapprove undelete unbook
    dispute replay recover surrender forfeit mutation reprioritize prioritize customize scaffold unsign revise rewrite resync reclaim deauthorize unbind failover fulfil fulfill
    rollover replicate reparent reposition rerequest retrigger retrain solo unsolo unassociate reenable reauthorize inscribe isolate transmit contribute
    calibrate recalibrate checkin increase decrease defund attest notarize rekey halt abandon postpone expedite reissue remit recharge preorder restock
    veto ratify befriend disarm hibernate disallow downgrade retire deprecate yank unlist delist relist finetune sideload impersonate
    appoint repoint vacate evacuate relinquish waive expel switchover redrive redeliver reprovision rejoin rebalance obliterate synchronize
    interrupt unflag unvest unfriend untrust unseal unpair untick unclaim unreject unresolve unquarantine undeprecate unpeer unmonitor unsend
    unvote unreact unrepost unretweet unfavorite unbookmark unrestrict undelegate unbond unsupply
  # These tell of a change only in a tool's name. As methods, many work on strings or objects in memory.
  acting_verbs: >-
    crop draw craft equip dig align distribute reload consolidate stabilize cut paint animate
    trim pop
    release disconnect arrange flip mirror defer unschedule unload recompile init
    protect forget adopt deliver remind nudge signup signal counter
  # These tell of a change where they open a description and have an object: "Rate a product".
  imperative_verbs: >-
    extend fund lease rent bet tip award rate flag bind end finish skip hold issue invoice bill credit debit wire order deliver
    supply spend message text email mail alert remind turn arm restrict allow whitelist blacklist trust
    authorize seal bump play record adopt acquire pair draft forget leave confirm boost advance reverse appeal
    report counter like follow star pin label tag book charge share comment toggle lock unlock block close complete accept cancel
    archive merge deploy schedule invite grant refund transfer fork reserve
  # Verbs that are often nouns: the "commit" of `commit_list` says nothing.
  verbs_or_nouns: >-
    post commit comment schedule log logs status info history query search view test link tag label email type block
    book charge transfer refund trade swap stake build store import archive share star pin fork stage stash pull push
    deploy trigger patch snapshot filter match format diff scan audit top health place lock sign capture
    tweet like follow reply transition void version help tree stats details count head check merge rollout preview
    purchase deposit invite grant react estimate research ps poll bookmark vote bridge claim bid seed favorite
    reserve contest override dispute
  # A method that opens with one of these only reads, whichever tool calls it.
  plain_readers: >-
    get list read search find fetch query describe show view lookup count retrieve inspect check validate verify preview is has
    can load resolve parse format extract calculate compute estimate filter match select to as
  mostly_nouns: compute version status history info stats health snapshot tree
  producing_verbs: generate
  # These read as a rule, but also name requests that change something: `load_preset`, `test_webhook`.
  two_way_verbs: load select review test verify watch
  judging_verbs: evaluate check rate log recommend suggest audit
  choosing_verbs: load select
  # What follows one of these is its object: `record_user_details` is not known to read.
  neutral_verbs: record process handle
  fallback_words: empty void  # as in `get_token_or_empty`
  reading_prose: return provide obtain display give report lookup information
  before_a_verb: to will can that which and or you it for tool action function permanently user then also
  # `list_create` makes a list.
  closing_verbs: create delete remove update replace add
  before_a_closing_verb: list review find watch
  # A description that opens with one of these outweighs a name that reads.
  money_verbs: transfer deposit refund charge purchase stake
  plain_changes: create update delete remove insert upsert
  opening_verbs: initialize create submit post add mark change set apply update delete remove log start trigger assign publish
  before_a_noun: the a an one every
  filler: is has can should which top help helps version wait
  read_endings: list get status info history details search log logs stats count view diff preview check
  erasing_verbs: delete remove drop truncate destroy purge wipe erase terminate revoke rm rmdir unlink trash refund
  forgetting: forget
  starting_verbs: start launch spawn restart
  undoing_verbs: clear delete remove reset revoke purge wipe erase rotate restore
  changing_verbs: mutation update upsert modify rename archive transfer publish grant invite deploy
  # Verbs that lists, sets and streams have too.
  collection_verbs: >-
    add set update remove delete clear insert push append write send close copy replace merge apply start stop cancel
    reset put move join flush pause resume create save commit drop truncate rename fill toggle enable disable
  # Verbs that mostly act on objects in memory.
  vague_verbs: >-
    add set unset clear append apply close complete mark toggle lock unlock subscribe unsubscribe register unregister
    link sync import clone copy start stop join leave flush dispatch retry attach detach build make configure capture
    type fill press click hover drag launch spawn store tag label change place sign finalize reset cleanup void block
    accept notify follow like touch stage pause resume email replace truncate merge

patterns:
  light_verb: ^(use|uses|perform|performs|do|does|run|runs|execute|executes|take|takes|given|for|in|on|from|of|as|with|is|have|let|lets|allow|allows|generate|generates)$
  sends_a_message: ^sends?_an?_(\w+_)?(email|sms|invitation|invite|reminder)(_|$)
  opens_with_a_look: ^(get|list|return|check|retrieve|preview|diagnose|show|fetch)(e?s)?_
  opens_no_order: ^start_here$
  offers_mutations: quer(y|ies)_(or|and)_mutations?
  denies: (^|_)(not|no|never|cannot|without|only|before|instead)(_|$)
  lists_actions: (actions?|operations?)(:|\s(like|such\sas|include|are)\b)(?P<list>[^.]{0,200})
  # The opening verbs of a description in Chinese
  chinese_read: \W*(批量)?(查询|获取|搜索|列出|读取|查看|检索|返回|统计|分析|计算|识别)
  chinese_write: \W*(批量)?(创建|新建|删除|更新|修改|发送|添加|上传|设置|提交|触发|发布|取消|写入|移除|重启|停止|终止)
