FROM node:22
# CMD ["claude", "--dangerously-skip-permissions"]
LABEL hint="claude --dangerously-skip-permissions"
RUN npm install -g @google/gemini-cli -y
CMD ["claude"]
