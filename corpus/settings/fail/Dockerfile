FROM node:22
ENV MODE="--permission-mode bypassPermissions"
RUN npm ci && \
    # expect-next: release-blocker
    claude -p "warm up" $MODE
RUN <<SCRIPT
set -e
codex exec --full-auto "build" # expect: fix-this-sprint
SCRIPT
ENTRYPOINT ["gemini"]
# expect-next: release-blocker
CMD ["--yolo", "-p", "serve"]
