apiVersion: v2
name: vitals
description: Tells people, dashboards and load balancers whether each thing in a cluster is healthy, and why
type: application
version: 0.3.0
appVersion: v0.3.0
kubeVersion: ">=1.29.0-0"
home: https://github.com/vitals/vitals
annotations:
  licenses: Apache-2.0
