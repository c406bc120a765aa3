openapi: 3.0.3
info:
  title: Vitals
  version: v1
  description: >
    Whether each thing in a Kubernetes cluster is healthy, and why. The secure listener wants a
    Kubernetes bearer token, and shows the namespaces where its user may list resources.vitals.dev,
    and each other cluster whose name it may get among clusters.vitals.dev.
  license: {name: Apache-2.0}
security: [{}, {kubernetesToken: []}]

paths:
  /api/v1/resources:
    get:
      operationId: listResources
      summary: Verdicts, worst first, then by cluster, group, kind, namespace and name
      parameters:
        - $ref: "#/components/parameters/cluster"
        - $ref: "#/components/parameters/group"
        - $ref: "#/components/parameters/kind"
        - $ref: "#/components/parameters/namespace"
        - $ref: "#/components/parameters/status"
        - $ref: "#/components/parameters/severity"
        - $ref: "#/components/parameters/labelSelector"
        - $ref: "#/components/parameters/q"
        - $ref: "#/components/parameters/topLevel"
        - name: object
          in: query
          description: Only these objects, each as group/kind/namespace/name, spelt as in its path.
          schema: {type: array, items: {type: string}}
        - name: beneath
          in: query
          description: Only the children of this group/kind/namespace/name in its context, with those that the context has no room for. It needs one cluster.
          schema: {type: string}
        - {name: movesSince, in: query, description: An earlier lastEventId. It adds moves., schema: {type: string}}
        - name: limit
          in: query
          description: The most verdicts on a page. Anything above 5000 counts as 5000.
          schema: {type: integer, minimum: 1, default: 500}
        - {name: continue, in: query, description: The previous page's continue., schema: {type: string}}
        - $ref: "#/components/parameters/offset"
      responses:
        "200":
          description: One page.
          content: {application/json: {schema: {$ref: "#/components/schemas/ResourceList"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/resources/{group}/{kind}/{namespace}/{name}:
    get:
      operationId: getResource
      summary: One verdict, with its history, its unhealthy owned objects and its probes
      parameters:
        - $ref: "#/components/parameters/pathGroup"
        - $ref: "#/components/parameters/pathKind"
        - $ref: "#/components/parameters/pathNamespace"
        - $ref: "#/components/parameters/pathName"
        - $ref: "#/components/parameters/oneCluster"
      responses:
        "200":
          description: The object exists.
          content: {application/json: {schema: {$ref: "#/components/schemas/ResourceDetail"}}}
        "404":
          description: It does not, and its status is Missing.
          content: {application/json: {schema: {$ref: "#/components/schemas/Verdict"}}}
        "503":
          description: Its kind could not be listed, so nobody knows.
          content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/resources/{group}/{kind}/{namespace}/{name}/manifest:
    get:
      operationId: getManifest
      summary: The object itself, to try a script on
      description: Only on the secure listener, and to a caller whom RBAC lets get this very object. Never of another cluster.
      parameters:
        - $ref: "#/components/parameters/pathGroup"
        - $ref: "#/components/parameters/pathKind"
        - $ref: "#/components/parameters/pathNamespace"
        - $ref: "#/components/parameters/pathName"
        - $ref: "#/components/parameters/oneCluster"
      responses:
        "200":
          description: The object as Vitals last saw it, without managedFields.
          content: {application/yaml: {schema: {type: object}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/resources/{group}/{kind}/{namespace}/{name}/context:
    get:
      operationId: getContext
      summary: A tree from the object's top owner down to its cause, with Services, claims, Nodes and Warning Events
      parameters:
        - $ref: "#/components/parameters/pathGroup"
        - $ref: "#/components/parameters/pathKind"
        - $ref: "#/components/parameters/pathNamespace"
        - $ref: "#/components/parameters/pathName"
        - $ref: "#/components/parameters/oneCluster"
      responses:
        "200":
          description: The top owner that the caller sees.
          content: {application/json: {schema: {$ref: "#/components/schemas/Context"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/resources/{group}/{kind}/{namespace}/{name}/applied:
    get:
      operationId: listApplied
      summary: The objects that it applies, at any depth, which vitals wait waits for too
      parameters:
        - $ref: "#/components/parameters/pathGroup"
        - $ref: "#/components/parameters/pathKind"
        - $ref: "#/components/parameters/pathNamespace"
        - $ref: "#/components/parameters/pathName"
        - $ref: "#/components/parameters/oneCluster"
      responses:
        "200":
          description: Those that the caller sees, the nearest first.
          content: {application/json: {schema: {$ref: "#/components/schemas/AppliedList"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/resources/{group}/{kind}/{namespace}/{name}/diagnosis:
    get:
      operationId: getDiagnosis
      summary: What to fix in an object, a Healthy one too
      parameters:
        - $ref: "#/components/parameters/pathGroup"
        - $ref: "#/components/parameters/pathKind"
        - $ref: "#/components/parameters/pathNamespace"
        - $ref: "#/components/parameters/pathName"
        - $ref: "#/components/parameters/oneCluster"
        - $ref: "#/components/parameters/log"
      responses:
        "200":
          description: As much of it as the caller may see.
          content: {application/json: {schema: {$ref: "#/components/schemas/Diagnosis"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/incidents:
    get:
      operationId: listIncidents
      summary: What is broken, with one item for each cause
      description: >
        With namespace, each incident is cut down to its part in those namespaces, and status and severity apply to that
        part. The other filters must all match one affected object, or the subject.
      parameters:
        - $ref: "#/components/parameters/cluster"
        - $ref: "#/components/parameters/group"
        - $ref: "#/components/parameters/kind"
        - $ref: "#/components/parameters/namespace"
        - $ref: "#/components/parameters/status"
        - $ref: "#/components/parameters/severity"
        - $ref: "#/components/parameters/labelSelector"
        - $ref: "#/components/parameters/q"
        - name: since
          in: query
          description: Adds the incidents that have cleared, or ended within this time, such as 12h or 7d.
          schema: {type: string}
        - {name: limit, in: query, description: The most items. More than 5000 counts as 5000., schema: {type: integer, minimum: 1, default: 5000}}
        - $ref: "#/components/parameters/offset"
        - {name: muted, in: query, description: Only the muted ones or only the others., schema: {type: boolean}}
        - $ref: "#/components/parameters/id"
        - $ref: "#/components/parameters/withIds"
        - name: order
          in: query
          description: With latest, the one that began or cleared last comes first.
          schema: {type: string, enum: [worst, latest], default: worst}
      responses:
        "200":
          description: Open incidents, the highest severity and then the newest first, and then ended ones, latest first.
          content: {application/json: {schema: {$ref: "#/components/schemas/IncidentList"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/incidents/{id}:
    get:
      operationId: getIncident
      summary: One incident, open or ended, with its occurrences and its diagnosis
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
        - $ref: "#/components/parameters/cluster"
        - $ref: "#/components/parameters/namespace"
        - $ref: "#/components/parameters/log"
        - {name: diagnosis, in: query, description: "With false, it is left out.", schema: {type: boolean, default: true}}
        - {name: at, in: query, description: Chooses the last occurrence that had begun by then., schema: {type: string, format: date-time}}
      responses:
        "200":
          description: Its latest occurrence, or the one that at chooses. One that has cleared has the diagnosis that it had, with no log and no env value.
          content: {application/json: {schema: {$ref: "#/components/schemas/IncidentDetail"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/timeline:
    get:
      operationId: getTimeline
      summary: A lane for each subject that had an incident, with all its occurrences
      description: The filters are those of incidents. A lane is listed, whole, if any of its occurrences matches.
      parameters:
        - $ref: "#/components/parameters/cluster"
        - $ref: "#/components/parameters/group"
        - $ref: "#/components/parameters/kind"
        - $ref: "#/components/parameters/namespace"
        - $ref: "#/components/parameters/status"
        - $ref: "#/components/parameters/severity"
        - $ref: "#/components/parameters/labelSelector"
        - $ref: "#/components/parameters/q"
        - {name: since, in: query, description: "How far back it goes, such as 12h or 7d.", schema: {type: string, default: 24h}}
        - {name: limit, in: query, description: The most lanes. More than 200 counts as 200., schema: {type: integer, minimum: 1, default: 200}}
        - $ref: "#/components/parameters/id"
        - $ref: "#/components/parameters/withIds"
        - $ref: "#/components/parameters/offset"
      responses:
        "200":
          description: The lane whose latest occurrence began or cleared last comes first.
          content: {application/json: {schema: {$ref: "#/components/schemas/Timeline"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/findings:
    get:
      operationId: listFindings
      summary: Settings that look wrong, among the Healthy Services that match and what they select
      parameters:
        - $ref: "#/components/parameters/cluster"
        - $ref: "#/components/parameters/namespace"
        - $ref: "#/components/parameters/labelSelector"
        - $ref: "#/components/parameters/q"
      responses:
        "200":
          description: The first 500.
          content: {application/json: {schema: {$ref: "#/components/schemas/FindingList"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/summary:
    get:
      operationId: getSummary
      summary: The roll-up of top-level objects, as a whole and in groups
      parameters:
        - name: by
          in: query
          description: cluster, namespace, kind or label:KEY.
          schema: {type: string, pattern: "^(cluster|namespace|kind|label:.+)$"}
        - $ref: "#/components/parameters/cluster"
        - $ref: "#/components/parameters/group"
        - $ref: "#/components/parameters/kind"
        - $ref: "#/components/parameters/namespace"
        - $ref: "#/components/parameters/status"
        - $ref: "#/components/parameters/severity"
        - $ref: "#/components/parameters/labelSelector"
        - $ref: "#/components/parameters/q"
      responses:
        "200":
          description: The summary.
          content: {application/json: {schema: {$ref: "#/components/schemas/Summary"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/events:
    get:
      operationId: streamEvents
      summary: Server-sent events, one for each change of an object that matches before or after it
      parameters:
        - $ref: "#/components/parameters/cluster"
        - $ref: "#/components/parameters/group"
        - $ref: "#/components/parameters/kind"
        - $ref: "#/components/parameters/namespace"
        - $ref: "#/components/parameters/status"
        - $ref: "#/components/parameters/severity"
        - $ref: "#/components/parameters/labelSelector"
        - $ref: "#/components/parameters/q"
        - $ref: "#/components/parameters/topLevel"
        - {name: Last-Event-ID, in: header, description: Resume after this event., schema: {type: string}}
        - {name: lastEventId, in: query, description: The same for a client that cannot set headers., schema: {type: string}}
      responses:
        "200":
          description: >
            Each event has an id. The data of an event with no name is a Verdict, and that of one named "incident" is an
            Incident. An event named "reset" says that changes were missed, and that the client must list again.
          content: {text/event-stream: {schema: {type: string}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/rules:
    get:
      operationId: listRules
      summary: Every rule, in order of precedence
      parameters:
        - $ref: "#/components/parameters/oneCluster"
      responses:
        "200":
          description: The rules.
          content: {application/json: {schema: {$ref: "#/components/schemas/RuleList"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/clusters:
    get:
      operationId: listClusters
      summary: Each cluster's state, the own one first
      parameters:
        - $ref: "#/components/parameters/cluster"
      responses:
        "200":
          description: The clusters that the caller sees.
          content: {application/json: {schema: {$ref: "#/components/schemas/ClusterList"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/kinds:
    get:
      operationId: listKinds
      summary: Each kind's watch
      parameters:
        - $ref: "#/components/parameters/cluster"
      responses:
        "200":
          description: The watches.
          content: {application/json: {schema: {$ref: "#/components/schemas/KindList"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/assess:
    post:
      operationId: assess
      summary: A dry run, which changes nothing
      description: The body is at most 3 MiB. A bare manifest is taken too.
      parameters:
        - $ref: "#/components/parameters/oneCluster"
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: "#/components/schemas/DryRun"}}
          application/yaml: {schema: {$ref: "#/components/schemas/DryRun"}}
      responses:
        "200":
          description: The verdict. A script that fails gives Unknown and an error.
          content: {application/json: {schema: {$ref: "#/components/schemas/DryRunResult"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/session:
    get:
      operationId: getSession
      summary: Who the caller is, and what it sees
      parameters:
        - $ref: "#/components/parameters/oneCluster"
      responses:
        "200":
          description: The caller.
          content: {application/json: {schema: {$ref: "#/components/schemas/Session"}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/openapi.json:
    get:
      operationId: getOpenAPI
      summary: This document
      responses:
        "200":
          description: An OpenAPI 3 document.
          content: {application/json: {schema: {type: object, additionalProperties: true}}}
        default: {$ref: "#/components/responses/Problem"}

  /livez:
    get:
      operationId: livez
      summary: Whether the process runs
      security: []
      responses:
        "200": {description: It does., content: {text/plain: {schema: {type: string}}}}
        default: {$ref: "#/components/responses/Problem"}

  /readyz:
    get:
      operationId: readyz
      summary: Whether the rules are loaded and each kind has synced, failed or timed out
      security: []
      responses:
        "200": {description: Ready., content: {text/plain: {schema: {type: string}}}}
        "503": {description: Starting or stopping., content: {text/plain: {schema: {type: string}}}}
        default: {$ref: "#/components/responses/Problem"}

components:
  securitySchemes:
    kubernetesToken: {type: http, scheme: bearer}

  parameters:
    pathGroup: {name: group, in: path, required: true, description: '"core" is the core group.', schema: {type: string}}
    pathKind: {name: kind, in: path, required: true, description: In any letter case or as its plural., schema: {type: string}}
    pathNamespace: {name: namespace, in: path, required: true, description: '"-" for a cluster-scoped object.', schema: {type: string}}
    pathName: {name: name, in: path, required: true, schema: {type: string}}
    log:
      name: log
      in: query
      description: With false, no log is read, which is quicker.
      schema: {type: boolean, default: true}
    id: {name: id, in: query, description: Only the incidents with these ids., explode: false, schema: {type: array, items: {type: string}}}
    withIds: {name: withIds, in: query, description: Adds the ids of all pages., schema: {type: boolean}}
    offset:
      name: offset
      in: query
      description: How many items to skip, of the list as it is now.
      schema: {type: integer, minimum: 0, default: 0}
    cluster:
      name: cluster
      in: query
      description: Clusters; "-" is Vitals' own. Without it, all that the caller sees.
      explode: false
      schema: {type: array, maxItems: 100, items: {type: string}}
    oneCluster: {name: cluster, in: query, description: "One cluster. Without it, Vitals' own.", schema: {type: string}}
    group:
      name: group
      in: query
      description: API groups; "core" is the core group. Like kind, namespace, status and severity, it may also be repeated.
      explode: false
      schema: {type: array, maxItems: 100, items: {type: string}}
    kind:
      name: kind
      in: query
      description: Kinds, in any letter case.
      explode: false
      schema: {type: array, maxItems: 100, items: {type: string}}
    namespace:
      name: namespace
      in: query
      description: Namespaces; "-" selects cluster-scoped objects.
      explode: false
      schema: {type: array, maxItems: 100, items: {type: string}}
    status:
      name: status
      in: query
      description: Statuses; "None" selects objects with no health.
      explode: false
      schema:
        type: array
        items: {$ref: "#/components/schemas/StatusName"}
    severity:
      name: severity
      in: query
      description: Severities. Only incidents, and objects that are Degraded, Missing, Unknown or stuck, have one.
      explode: false
      schema:
        type: array
        items: {$ref: "#/components/schemas/Severity"}
    labelSelector: {name: labelSelector, in: query, description: A Kubernetes label selector., schema: {type: string}}
    q:
      name: q
      in: query
      description: Words that must each occur, in any letter case, in the message or in group/kind/namespace/name or kind/name of the object or its cause.
      schema: {type: string}
    topLevel: {name: topLevel, in: query, description: Only the objects that summary counts., schema: {type: boolean}}

  responses:
    Problem:
      description: An RFC 9457 problem document.
      content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}

  schemas:
    Status:
      type: string
      description: Best to worst. The empty status means that the object has no notion of health.
      enum: ["", Healthy, Suspended, Progressing, Missing, Degraded, Unknown]

    StatusName:
      type: string
      description: A status as queries and counts spell it.
      enum: [Healthy, Suspended, Progressing, Missing, Degraded, Unknown, None]

    Counts:
      type: object
      description: Objects by status. None is there only if some object has no health.
      required: [Healthy, Suspended, Progressing, Missing, Degraded, Unknown]
      properties:
        Healthy: {type: integer, minimum: 0}
        Suspended: {type: integer, minimum: 0}
        Progressing: {type: integer, minimum: 0}
        Missing: {type: integer, minimum: 0}
        Degraded: {type: integer, minimum: 0}
        Unknown: {type: integer, minimum: 0}
        None: {type: integer, minimum: 0}

    Origin:
      type: object
      required: [source, ref, key]
      properties:
        source: {type: string, enum: [configmap, directory, builtin, conventions, request]}
        ref: {type: string, description: A ConfigMap's namespace/name or a script tree's path.}
        key: {type: string, description: The group/Kind pattern.}
        cluster: {type: string, description: Set for a ConfigMap of another cluster than Vitals' own.}

    Severity:
      type: string
      enum: [critical, warning, info]
      description: Whether a person is needed. With critical, something that should serve does not. With info, nothing depends on it.

    Verdict:
      type: object
      required: [group, kind, namespace, name, status, message, resourceVersion, stale, stuck, muted]
      properties:
        cluster: {type: string, description: Absent for a cluster with no name.}
        group: {type: string}
        kind: {type: string}
        namespace: {type: string}
        name: {type: string}
        status: {$ref: "#/components/schemas/Status"}
        reason: {type: string, description: "A short, stable word for what is amiss, such as CrashLoopBackOff."}
        message: {type: string}
        severity:
          description: Only for an object that is Degraded, Missing, Unknown or stuck.
          allOf: [{$ref: "#/components/schemas/Severity"}]
        hosts: {type: array, items: {type: string}, description: The host names that an Ingress or a route fails to serve.}
        cause:
          description: The object at the root of the trouble, where that is another one.
          allOf: [{$ref: "#/components/schemas/Ref"}]
        rule: {$ref: "#/components/schemas/Origin"}
        generation: {type: integer, description: The metadata.generation that was judged.}
        since: {type: string, format: date-time, description: When the object came into this status.}
        resourceVersion: {type: string}
        stale: {type: boolean, description: "The watch on its kind is broken, or that on a kind that it rests on is failing."}
        stuck: {type: boolean, description: "It is Progressing, and has made no progress for --stuck-after."}
        muted: {type: boolean, description: "It counts in no summary, alert or notification."}
        mutedUntil: {type: string, format: date-time, description: Absent for a mute with no end.}
        muteReason: {type: string}
        deleted: {type: boolean, description: Set on the event that tells of a deletion.}

    Ref:
      type: object
      required: [group, kind, namespace, name]
      properties:
        group: {type: string}
        kind: {type: string}
        namespace: {type: string}
        name: {type: string}

    Verdicts: {type: array, items: {$ref: "#/components/schemas/Verdict"}}

    ResourceList:
      type: object
      required: [items, total, counts, lastEventId, incomplete]
      properties:
        items: {$ref: "#/components/schemas/Verdicts"}
        total: {type: integer, description: Matching objects on all pages.}
        counts:
          description: The objects that would match with no status filter.
          allOf: [{$ref: "#/components/schemas/Counts"}]
        continue: {type: string, description: Absent on the last page.}
        lastEventId: {type: string, description: Resume events from here to hear all that happened since the first page.}
        moves:
          description: How all pages have changed since movesSince. Absent if this replica does not remember that event.
          type: object
          required: [total, broken]
          properties:
            total: {type: integer, description: "Objects that have entered or left the list, or have another status."}
            broken: {type: integer, description: "Those in it that have got worse, and are now Missing, Degraded or Unknown."}
        incomplete: {type: boolean, description: A kind that the filters cover is not being listed just now.}

    Incident:
      type: object
      required: [id, status, severity, reason, message, since, occurrences, subject, cause, affected, affectedTotal, stale, muted]
      properties:
        id: {type: string, description: "The same on every replica, and each time that a subject fails. since tells those times apart."}
        cluster: {type: string}
        status: {$ref: "#/components/schemas/Status"}
        severity: {$ref: "#/components/schemas/Severity"}
        reason: {type: string}
        firstReason: {type: string, description: The reason with which it opened. Only for callers who see the whole cluster.}
        message: {type: string}
        hosts: {type: array, items: {type: string}, description: Up to ten host names that its Ingresses and routes fail to serve.}
        since: {type: string, format: date-time}
        occurrences: {type: integer, description: "1, and one more for each time that it has returned within an hour of clearing."}
        flapping: {type: boolean, description: "It has returned, so receivers wait longer to hear of its end."}
        clearedAt: {type: string, format: date-time, description: Since when nothing is affected. It ends if that lasts a minute.}
        endedAt: {type: string, format: date-time}
        endReason: {$ref: "#/components/schemas/EndReason"}
        subject:
          description: The top owner of the object at the root, or a culprit in the group vitals.dev.
          allOf: [{$ref: "#/components/schemas/Ref"}]
        cause: {$ref: "#/components/schemas/Ref"}
        affected:
          description: The worst 20 of its top-level objects, or 500 when one open incident is asked for.
          allOf: [{$ref: "#/components/schemas/Verdicts"}]
        affectedTotal: {type: integer}
        stale: {type: boolean, description: "A watch that it rests on is broken, so it cannot end."}
        muted: {type: boolean, description: Every affected object is muted.}
        mutedUntil: {type: string, format: date-time, description: Absent for a mute with no end.}
        muteReason: {type: string}

    IncidentDetail:
      allOf:
        - $ref: "#/components/schemas/Incident"
        - type: object
          required: [history]
          properties:
            partOf: {type: string, description: "The id of the incident that its objects are in now, if it ended as Merged or Split."}
            diagnosis: {$ref: "#/components/schemas/Diagnosis"}
            history: {type: array, items: {$ref: "#/components/schemas/Occurrence"}, description: "Every occurrence that is kept, latest first."}

    Occurrence:
      type: object
      required: [status, severity, reason, message, since]
      properties:
        status: {$ref: "#/components/schemas/Status"}
        severity: {$ref: "#/components/schemas/Severity"}
        reason: {type: string}
        message: {type: string}
        since: {type: string, format: date-time}
        clearedAt: {type: string, format: date-time}
        endReason: {$ref: "#/components/schemas/EndReason"}

    EndReason:
      type: string
      enum: [Recovered, Deleted, Merged, Split, NotWatched, ClusterRemoved]
      description: Why an incident cleared or ended. Only the first two say that the trouble is gone.

    Diagnosis:
      type: object
      required: [findings, next]
      properties:
        findings: {type: array, items: {$ref: "#/components/schemas/Finding"}}
        change: {$ref: "#/components/schemas/Change"}
        log: {$ref: "#/components/schemas/Log"}
        managedBy:
          description: The Argo CD Application, Flux object or Helm release that applies it.
          allOf:
            - $ref: "#/components/schemas/Ref"
            - {type: object, properties: {source: {type: string, description: Where it gets the object from.}}}
        next:
          type: array
          items:
            type: object
            required: [why, command]
            properties:
              why: {type: string}
              command: {type: string, description: For a POSIX shell. Vitals runs none.}

    Finding:
      type: object
      required: [text, object]
      properties:
        text: {type: string, description: "A setting that is at fault, with its value and what it fails to match."}
        object: {$ref: "#/components/schemas/Ref"}
        field: {type: string}
        cluster: {type: string, description: Only in a list of findings.}

    FindingList:
      type: object
      required: [items, total]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Finding"}}
        total: {type: integer}

    Change:
      type: object
      required: [object, fields]
      properties:
        object:
          description: The workload, or the ConfigMap or Secret that changed under it.
          allOf: [{$ref: "#/components/schemas/Ref"}]
        revision: {type: string, description: The one that fails.}
        lastGood: {type: string}
        at: {type: string, format: date-time}
        by: {type: string, description: The field manager that made it.}
        fields:
          type: array
          items:
            type: object
            required: [path]
            properties:
              path: {type: string}
              from: {type: string, description: Absent for a field that was added.}
              to: {type: string, description: Absent for a field that was removed.}
              hidden: {type: boolean, description: "The values are left out, since the caller may not get the object."}
        more: {type: integer, description: How many further fields differ.}

    Log:
      type: object
      required: [pod, container, line, lines]
      properties:
        pod: {type: string}
        container: {type: string}
        previous: {type: boolean, description: "It is of the run before the container's present one."}
        line: {type: string, description: The line that tells most.}
        lines: {type: array, items: {type: string}, description: That line and those around it.}

    IncidentList:
      type: object
      required: [items, total, counts, mutedCounts, lastEventId, incomplete]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Incident"}}
        ids: {type: array, items: {type: string}, description: "With withIds, those of the matching incidents on all pages, in order. Absent if none matches."}
        total: {type: integer, description: "Matching incidents, whatever the limit. It includes those that are info."}
        counts:
          description: Incidents by severity, as if no severity had been given.
          allOf: [{$ref: "#/components/schemas/SeverityCounts"}]
        mutedCounts:
          description: The muted ones by severity, as if neither severity nor muted had been given.
          allOf: [{$ref: "#/components/schemas/SeverityCounts"}]
        lastEventId: {type: string, description: Resume events from here to hear of every later change.}
        incomplete: {type: boolean, description: A kind that the filters cover is not being listed just now.}

    SeverityCounts:
      type: object
      required: [critical, warning, info]
      properties:
        critical: {type: integer, minimum: 0}
        warning: {type: integer, minimum: 0}
        info: {type: integer, minimum: 0}

    Timeline:
      type: object
      required: [items, total, counts, incomplete]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Lane"}}
        ids: {type: array, items: {type: string}, description: "With withIds, those of the matching lanes' incidents on all pages, in order. Absent if none matches."}
        total: {type: integer, description: "Matching lanes, whatever the limit."}
        counts:
          description: How many lanes each severity would select.
          allOf: [{$ref: "#/components/schemas/SeverityCounts"}]
        incomplete: {type: boolean, description: A kind that the filters cover is not being listed just now.}

    Lane:
      type: object
      required: [latest, bars]
      properties:
        latest: {$ref: "#/components/schemas/Incident"}
        bars: {type: array, items: {$ref: "#/components/schemas/Bar"}, description: Latest first. The first is the latest occurrence alone.}

    Bar:
      type: object
      description: One occurrence. In a lane with more than 96, it is all that cleared in the same 96th of the span.
      required: [count, since, at, severity, reason, muted]
      properties:
        count: {type: integer, minimum: 1}
        since: {type: string, format: date-time, description: When the first began.}
        clearedAt: {type: string, format: date-time, description: When the last cleared.}
        endReason: {$ref: "#/components/schemas/EndReason"}
        at: {type: string, format: date-time, description: "When the worst began. severity, reason and muted are that one's."}
        severity: {$ref: "#/components/schemas/Severity"}
        reason: {type: string}
        muted: {type: boolean}

    ResourceDetail:
      allOf:
        - $ref: "#/components/schemas/Verdict"
        - type: object
          required: [labels, transitions, owned, ownedTotal, probes, loadBalancerURLs]
          properties:
            uid: {type: string}
            owner:
              description: The first of its owners that Vitals has.
              allOf: [{$ref: "#/components/schemas/Ref"}]
            awaiting:
              type: string
              description: >-
                Why the verdict is not yet of the object's current spec. Its controller has not answered or is trying
                again, or the fault is in pods that a rollout is replacing.
            retrying: {type: boolean, description: "It is Degraded only by an earlier attempt, while another is under way."}
            incident: {type: string, description: "The id of the open incident that it is in, if it is top-level."}
            applies: {type: boolean, description: Its applied path may have objects.}
            labels: {type: object, additionalProperties: {type: string}}
            script: {type: string, description: The Lua source of the deciding rule.}
            ruleError: {type: string, description: Why the deciding rule is broken.}
            lastGood: {type: boolean, description: "The rule is broken, and script is its last good version."}
            transitions:
              type: array
              description: The last ten statuses that this replica saw, newest first.
              items: {$ref: "#/components/schemas/Transition"}
            owned:
              description: The worst 100 unhealthy objects that it owns, at any depth.
              allOf: [{$ref: "#/components/schemas/Verdicts"}]
            ownedTotal: {type: integer}
            probes: {type: array, items: {$ref: "#/components/schemas/Probe"}}
            loadBalancerURLs: {type: array, items: {type: string}}

    Transition:
      type: object
      required: [status, message]
      properties:
        status: {$ref: "#/components/schemas/Status"}
        reason: {type: string}
        message: {type: string, description: As it was at its worst in this status.}
        lastMessage: {type: string, description: "The latest in this status, if it differs."}
        at: {type: string, format: date-time}

    Context:
      allOf:
        - $ref: "#/components/schemas/Verdict"
        - type: object
          properties:
            relation:
              description: What it is to the object above it.
              type: string
              enum: [owned, selected, selecting, used, affected, causing]
            hidden: {type: boolean, description: A cause that the caller may not see. Only its name is given.}
            warnings:
              type: array
              description: Its latest Warning Events.
              items: {$ref: "#/components/schemas/Warning"}
            children: {type: array, items: {$ref: "#/components/schemas/Context"}}
            more: {type: object, description: "The children that there was no room for, by status.", additionalProperties: {type: integer}}

    Applied:
      allOf:
        - $ref: "#/components/schemas/Verdict"
        - type: object
          required: [by]
          properties:
            by:
              description: The object that applies or owns it.
              allOf: [{$ref: "#/components/schemas/Ref"}]
            awaiting: {type: string, description: Why the verdict does not count yet.}
            retrying: {type: boolean, description: "It is Degraded only by an earlier attempt, while another is under way."}
            exempt:
              description: Why it has no bearing on a deploy.
              type: string
              enum: [NotWatched, Forbidden, Gone, Leftover]

    AppliedList:
      type: object
      required: [items]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Applied"}}
        hidden: {type: boolean, description: It also applies objects where the caller may not look.}

    Warning:
      type: object
      required: [reason, message, count]
      properties:
        reason: {type: string}
        message: {type: string}
        count: {type: integer}
        last: {type: string, format: date-time}

    Probe:
      type: object
      required: [pod, role, source, handler, target, state, latencyMs]
      properties:
        pod: {type: string}
        role: {type: string, enum: [startup, readiness, liveness]}
        source: {type: string, description: The Pod or Service that asks for the probe.}
        handler: {type: string}
        target: {type: string}
        state: {type: string, enum: [waiting, pending, passing, failing, skipped]}
        latencyMs: {type: number}
        lastError: {type: string, description: Kept after the probe recovers.}
        lastRun: {type: string, format: date-time}

    Rollup:
      type: object
      required: [status, total, counts, causes, stale]
      properties:
        status: {$ref: "#/components/schemas/Status"}
        total: {type: integer}
        counts: {$ref: "#/components/schemas/Counts"}
        causes:
          description: The five worst members, of those worse than Suspended.
          allOf: [{$ref: "#/components/schemas/Verdicts"}]
        stale: {type: boolean, description: Some member's verdict is stale.}

    Summary:
      allOf:
        - $ref: "#/components/schemas/Rollup"
        - type: object
          required: [incomplete, items]
          properties:
            incomplete: {type: boolean, description: A kind that the filters cover is not being listed just now.}
            items:
              type: array
              description: The groups, worst first. Empty without by.
              items:
                allOf:
                  - $ref: "#/components/schemas/Rollup"
                  - type: object
                    required: [key]
                    properties:
                      key: {type: string, description: "The cluster, namespace, group/Kind or label value; empty for objects with none."}

    Rule:
      allOf:
        - $ref: "#/components/schemas/Origin"
        - type: object
          required: [scope, shadowed, unmatched, matches, objects, failing]
          properties:
            dataKey: {type: string, description: The ConfigMap key that holds the rule.}
            scope: {type: string, description: The one namespace that it applies to; empty for the cluster.}
            script: {type: string}
            error: {type: string}
            written: {type: string, description: A broken rule's script as its author gave it.}
            errorLine: {type: integer, description: "The line in it that does not compile, from 1."}
            lastGood: {type: boolean, description: "The rule is broken, and script is its last good version, which stands in for it."}
            shadowed: {type: boolean, description: Another rule wins wherever this one would apply.}
            shadowedBy: {$ref: "#/components/schemas/Origin"}
            unmatched: {type: boolean, description: "It is not shadowed, and yet decides no kind."}
            matches: {type: array, items: {type: string}, description: The watched kinds that it decides.}
            neverMatches: {type: string, description: Why the key can fit no kind in any cluster.}
            fits: {type: array, items: {type: string}, description: "The watched kinds that its key matches, if it is shadowed."}
            absent: {type: string, enum: [notInstalled, notInFiles], description: Its key fits no kind that there is.}
            meant: {type: string, description: The key that an absent rule's own may be a typo for.}
            outOfReach:
              type: array
              description: Kinds that it matches, but whose objects it never gets.
              items: {$ref: "#/components/schemas/OutOfReach"}
            objects: {type: integer, description: How many objects it decides.}
            failing: {type: integer, description: "On how many of them it gives no answer, such as the example."}
            example: {$ref: "#/components/schemas/Verdict"}

    OutOfReach:
      type: object
      required: [kind, why]
      properties:
        kind: {type: string}
        why: {type: string, enum: [forbidden, omitted, clusterScoped, secret, excluded, outsideNamespaces, unnamed]}

    RuleList:
      type: object
      required: [items, incomplete]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Rule"}}
        incomplete: {type: boolean, description: "Rule ConfigMaps are not all being read, so there may be more."}

    Cluster:
      type: object
      required: [name, own, state, since, access, incomplete, total, counts, brokenRules, incidents, mutedIncidents]
      properties:
        name: {type: string, description: Empty only for the own one.}
        own: {type: boolean}
        state: {type: string, enum: [syncing, ok, failing, forbidden]}
        reason: {type: string, description: "A short, stable word for the cause, such as Unreachable."}
        cause: {type: string}
        since: {type: string, format: date-time}
        access: {type: string, enum: [all, some, none], description: How many of its namespaces the caller sees.}
        incomplete: {type: boolean, description: Some kind of it is not being listed just now.}
        brokenRules: {type: integer, description: "The cluster's own broken rules that the caller sees."}
        total: {type: integer, description: The top-level objects that the caller sees there.}
        counts: {$ref: "#/components/schemas/Counts"}
        incidents:
          description: The open incidents that the caller sees there, and that are not muted.
          allOf: [{$ref: "#/components/schemas/SeverityCounts"}]
        mutedIncidents: {type: integer, description: The muted ones.}

    ClusterList:
      type: object
      required: [items]
      properties: {items: {type: array, items: {$ref: "#/components/schemas/Cluster"}}}

    Kind:
      type: object
      required: [group, kind, version, resource, namespaced, state, total, counts]
      properties:
        cluster: {type: string}
        group: {type: string}
        kind: {type: string}
        version: {type: string}
        resource: {type: string}
        namespace: {type: string, description: Set if the watch is on one namespace.}
        namespaced: {type: boolean}
        state:
          type: string
          enum: [syncing, ok, forbidden, failing, omitted]
          description: An omitted kind is left out on purpose, and its cause says why.
        cause: {type: string}
        rules: {type: boolean, description: The watch is on rule ConfigMaps and feeds no verdicts.}
        warnings: {type: boolean, description: "The watch is on Warning Events, which only explain other objects."}
        total: {type: integer}
        counts: {$ref: "#/components/schemas/Counts"}

    KindList:
      type: object
      required: [items]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Kind"}}
        remedies: {type: array, items: {$ref: "#/components/schemas/Remedy"}}

    Remedy:
      type: object
      description: Lets Vitals list the kinds that one cluster forbids it.
      required: [command]
      properties:
        cluster: {type: string}
        command: {type: string, description: For an administrator's shell.}
        creates: {type: array, items: {type: string}, description: "The namespaces that it creates if they do not exist, which Vitals cannot tell."}
        allCRDs: {type: string, description: "Another command, which also grants every other CRD. It needs the chart's cluster roles or a member's."}

    Session:
      type: object
      required: [clusterWide, namespaces]
      properties:
        cluster: {type: string, description: "The one that the rest is about, if it has a name."}
        user: {type: string, description: Absent on the listener with no login.}
        clusterWide: {type: boolean}
        namespaces: {type: array, items: {type: string}, description: Those in which Vitals knows of something.}

    DryRunResult:
      allOf:
        - $ref: "#/components/schemas/Verdict"
        - type: object
          required: [scriptRan]
          properties:
            error: {type: string}
            errorLine: {type: integer, description: "The script's line that the error is about, from 1."}
            scriptRan: {type: boolean, description: "The request's script was run. It is not if it does not compile, or if the object is being deleted."}
            otherKind: {type: boolean, description: The request's key does not fit the object's kind.}

    DryRun:
      type: object
      required: [object]
      properties:
        object:
          description: One Kubernetes object, as a map or as YAML or JSON text.
          oneOf: [{type: object, additionalProperties: true}, {type: string}]
        script: {type: string, description: Lua to run in the place of the rule in force.}
        key: {type: string, description: "The key of the rule that the script is from, for otherKind."}

    Problem:
      type: object
      required: [type, title, status, detail]
      properties:
        type: {type: string}
        title: {type: string}
        status: {type: integer}
        detail: {type: string}
        line: {type: integer, description: "Where the mistake is, from 1, in the text of a dry run's object."}
