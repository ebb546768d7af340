.agent: &agent
  script:
    - npm ci
    - gemini -y -p "update the changelog" # expect: release-blocker
nightly:
  <<: *agent
