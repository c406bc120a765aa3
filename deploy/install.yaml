# Rendered from deploy/chart by "make manifests". Do not edit.
---
# Source: vitals/templates/namespace.yaml
apiVersion: v1
kind: Namespace
metadata:
  name: "vitals"
  labels:
    app.kubernetes.io/name: vitals
    app.kubernetes.io/instance: "vitals"
    app.kubernetes.io/version: "v0.3.0"
    pod-security.kubernetes.io/enforce: restricted
    pod-security.kubernetes.io/warn: restricted

---
# Source: vitals/templates/poddisruptionbudget.yaml
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: vitals
  namespace: "vitals"
  labels:
    app.kubernetes.io/name: vitals
    app.kubernetes.io/instance: "vitals"
    app.kubernetes.io/version: "v0.3.0"
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: vitals
      app.kubernetes.io/instance: "vitals"

---
# Source: vitals/templates/serviceaccount.yaml
apiVersion: v1
kind: ServiceAccount
metadata:
  name: "vitals"
  namespace: "vitals"
  labels:
    app.kubernetes.io/name: vitals
    app.kubernetes.io/instance: "vitals"
    app.kubernetes.io/version: "v0.3.0"

---
# Source: vitals/templates/rbac-api.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: vitals-reviewer
  labels:
    app.kubernetes.io/name: vitals
    app.kubernetes.io/instance: "vitals"
    app.kubernetes.io/version: "v0.3.0"
rules:
  - apiGroups: [authentication.k8s.io]
    resources: [tokenreviews]
    verbs: [create]
  - apiGroups: [authorization.k8s.io]
    resources: [subjectaccessreviews]
    verbs: [create]
  # These tell which namespaces to review for a caller. Without them, it is every one.
  - apiGroups: [rbac.authorization.k8s.io]
    resources: [roles, clusterroles, rolebindings]
    verbs: [list, watch]
---
# Source: vitals/templates/rbac-api.yaml
# Bind this to those who may use the API, in one namespace or across the cluster.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: vitals-viewer
  labels:
    app.kubernetes.io/name: vitals
    app.kubernetes.io/instance: "vitals"
    app.kubernetes.io/version: "v0.3.0"
rules:
  - apiGroups: [vitals.dev]
    resources: [resources]
    verbs: [list]

---
# Source: vitals/templates/rbac-cluster.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: vitals
  labels:
    app.kubernetes.io/name: vitals
    app.kubernetes.io/instance: "vitals"
    app.kubernetes.io/version: "v0.3.0"
rules:
  - apiGroups: [""]
    resources: [configmaps, events, persistentvolumeclaims, pods, services]
    verbs: [list, watch]
  - apiGroups: [apps]
    resources: [daemonsets, deployments, replicasets, statefulsets]
    verbs: [list, watch]
  - apiGroups: [autoscaling]
    resources: [horizontalpodautoscalers]
    verbs: [list, watch]
  - apiGroups: [batch]
    resources: [cronjobs, jobs]
    verbs: [list, watch]
  - apiGroups: [networking.k8s.io]
    resources: [ingresses]
    verbs: [list, watch]
  - apiGroups: [policy]
    resources: [poddisruptionbudgets]
    verbs: [list, watch]
  - apiGroups: [""]
    resources: [limitranges, resourcequotas, serviceaccounts]
    verbs: [list]
  - apiGroups: [apps]
    resources: [controllerrevisions]
    verbs: [list]
  - apiGroups: [acid.zalan.do]
    resources: [postgresqls, postgresteams]
    verbs: [list, watch]
  - apiGroups: [acme.cert-manager.io]
    resources: [challenges, orders]
    verbs: [list, watch]
  - apiGroups: [actions.github.com]
    resources: [autoscalinglisteners, autoscalingrunnersets, ephemeralrunnersets]
    verbs: [list, watch]
  - apiGroups: [actions.summerwind.dev]
    resources: [horizontalrunnerautoscalers, runnerdeployments, runnerreplicasets, runnersets]
    verbs: [list, watch]
  - apiGroups: [addons.cluster.x-k8s.io]
    resources: [clusterresourcesetbindings, clusterresourcesets, helmchartproxies, helmreleaseproxies]
    verbs: [list, watch]
  - apiGroups: [agent.k8s.elastic.co]
    resources: [agents]
    verbs: [list, watch]
  - apiGroups: [apiextensions.crossplane.io]
    resources: [compositeresourcedefinitions, compositionrevisions, compositions, environmentconfigs, managedresourceactivationpolicies, managedresourcedefinitions, usages]
    verbs: [list, watch]
  - apiGroups: [apm.k8s.elastic.co]
    resources: [apmservers]
    verbs: [list, watch]
  - apiGroups: [app.redislabs.com]
    resources: [redisenterpriseactiveactivedatabases, redisenterpriseclusters, redisenterprisedatabases, redisenterpriseremoteclusters]
    verbs: [list, watch]
  - apiGroups: [apps.kruise.io]
    resources: [advancedcronjobs, broadcastjobs, clonesets, containerrecreaterequests, daemonsets, ephemeraljobs, imagelistpulljobs, imagepulljobs, sidecarsets, statefulsets, uniteddeployments, workloadspreads]
    verbs: [list, watch]
  - apiGroups: [apps.openshift.io]
    resources: [deploymentconfigs]
    verbs: [list, watch]
  - apiGroups: [argoproj.io]
    resources: [analysisruns, analysistemplates, applications, applicationsets, appprojects, argocdexports, argocds, clusteranalysistemplates, clusterworkflowtemplates, cronworkflows, eventbus, eventsources, experiments, rollouts, sensors, workfloweventbindings, workflows, workflowtemplates]
    verbs: [list, watch]
  - apiGroups: [atlas.mongodb.com]
    resources: [atlasbackupcompliancepolicies, atlasbackuppolicies, atlasbackupschedules, atlascustomroles, atlasdatabaseusers, atlasdatafederations, atlasdeployments, atlasfederatedauths, atlasipaccesslists, atlasnetworkcontainers, atlasnetworkpeerings, atlasorgsettings, atlasprivateendpoints, atlasprojects, atlassearchindexconfigs, atlasstreamconnections, atlasstreaminstances, atlasteams, atlasthirdpartyintegrations]
    verbs: [list, watch]
  - apiGroups: [authorization.azure.com]
    resources: [roleassignments, roledefinitions]
    verbs: [list, watch]
  - apiGroups: [autoops.k8s.elastic.co]
    resources: [autoopsagentpolicies]
    verbs: [list, watch]
  - apiGroups: [autoscaling.k8s.elastic.co]
    resources: [elasticsearchautoscalers]
    verbs: [list, watch]
  - apiGroups: [autoscaling.k8s.io]
    resources: [verticalpodautoscalers]
    verbs: [list, watch]
  - apiGroups: [aws.platform.upbound.io]
    resources: [sqlinstances, xsqlinstances]
    verbs: [list, watch]
  - apiGroups: [aws.upbound.io]
    resources: [providerconfigs]
    verbs: [list, watch]
  - apiGroups: [azure.m.upbound.io]
    resources: [clusterproviderconfigs, providerconfigs, resourcegroups, resourceproviderregistrations, subscriptions]
    verbs: [list, watch]
  - apiGroups: [beat.k8s.elastic.co]
    resources: [beats]
    verbs: [list, watch]
  - apiGroups: [bitnami.com]
    resources: [sealedsecrets]
    verbs: [list, watch]
  - apiGroups: [cache.azure.com]
    resources: [redis, redisenterprisedatabases, redisenterprises, redisfirewallrules, redislinkedservers, redispatchschedules]
    verbs: [list, watch]
  - apiGroups: [cdi.kubevirt.io]
    resources: [cdiconfigs, cdis, dataimportcrons, datasources, datavolumes, objecttransfers, storageprofiles, volumeclonesources, volumeimportsources, volumeuploadsources]
    verbs: [list, watch]
  - apiGroups: [ceph.rook.io]
    resources: [cephblockpoolradosnamespaces, cephblockpools, cephbucketnotifications, cephbuckettopics, cephclients, cephclusters, cephcosidrivers, cephfilesystemmirrors, cephfilesystems, cephfilesystemsubvolumegroups, cephnfses, cephnvmeofgateways, cephobjectrealms, cephobjectstoreaccounts, cephobjectstores, cephobjectstoreusers, cephobjectzonegroups, cephobjectzones, cephrbdmirrors]
    verbs: [list, watch]
  - apiGroups: [cert-manager.io]
    resources: [certificaterequests, certificates, clusterissuers, issuers]
    verbs: [list, watch]
  - apiGroups: [cilium.io]
    resources: [ciliumbgpclusterconfigs, ciliumbgpnodeconfigs, ciliumbgppeerconfigs, ciliumclusterwidenetworkpolicies, ciliumexternalworkloads, ciliumgatewayclassconfigs, ciliuml2announcementpolicies, ciliumloadbalancerippools, ciliumlocalredirectpolicies, ciliumnetworkpolicies]
    verbs: [list, watch]
  - apiGroups: [clickhouse-keeper.altinity.com]
    resources: [clickhousekeeperinstallations]
    verbs: [list, watch]
  - apiGroups: [clickhouse.altinity.com]
    resources: [clickhouseinstallations]
    verbs: [list, watch]
  - apiGroups: [clickhouse.com]
    resources: [clickhouseclusters, keeperclusters]
    verbs: [list, watch]
  - apiGroups: [cloudfront.aws.crossplane.io]
    resources: [cachepolicies, cloudfrontoriginaccessidentities, distributions, originaccesscontrols, responseheaderspolicies]
    verbs: [list, watch]
  - apiGroups: [cluster.x-k8s.io]
    resources: [clusterclasses, clusters, machinedeployments, machinedrainrules, machinehealthchecks, machinepools, machines, machinesets]
    verbs: [list, watch]
  - apiGroups: [config.gatekeeper.sh]
    resources: [configs]
    verbs: [list, watch]
  - apiGroups: [connection.gatekeeper.sh]
    resources: [connections]
    verbs: [list, watch]
  - apiGroups: [constraints.gatekeeper.sh]
    resources: [k8sallowedrepos, k8sallowedreposv2, k8sblockendpointeditdefaultrole, k8sblockloadbalancer, k8sblocknodeport, k8sblockwildcardingress, k8scontainerephemeralstoragelimit, k8scontainerlimits, k8scontainerratios, k8scontainerrequests, k8sdisallowanonymous, k8sdisallowedrepos, k8sdisallowedtags, k8sdisallowinteractivetty, k8sexternalips, k8shorizontalpodautoscaler, k8shttpsonly, k8simagedigests, k8spoddisruptionbudget, k8spspallowedusers, k8spspallowprivilegeescalationcontainer, k8spspapparmor, k8spspautomountserviceaccounttokenpod, k8spspcapabilities, k8spspflexvolumes, k8spspforbiddensysctls, k8spspfsgroup, k8spsphostfilesystem, k8spsphostnamespace, k8spsphostnetworkingports, k8spsphostprobeslifecycle, k8spsphostprocess, k8spspprivilegedcontainer, k8spspprocmount, k8spspreadonlyrootfilesystem, k8spspseccomp, k8spspseccompv2, k8spspselinuxv2, k8spspvolumetypes, k8sreplicalimits, k8srequiredannotations, k8srequiredlabels, k8srequiredprobes, k8srequiredresources, k8sstorageclass, k8suniqueingresshost, k8suniqueserviceselector, noupdateserviceaccount]
    verbs: [list, watch]
  - apiGroups: [containerregistry.azure.com]
    resources: [registries, registryreplications]
    verbs: [list, watch]
  - apiGroups: [containerservice.azure.com]
    resources: [fleets, fleetsmembers, fleetsupdateruns, maintenanceconfigurations, managedclusters, managedclustersagentpools, trustedaccessrolebindings]
    verbs: [list, watch]
  - apiGroups: [controlplane.cluster.x-k8s.io]
    resources: [awsmanagedcontrolplanes, k0scontrolplanes, k0scontrolplanetemplates, k0smotroncontrolplanes, k0smotroncontrolplanetemplates, kamajicontrolplanes, kamajicontrolplanetemplates, kubeadmcontrolplanes, kubeadmcontrolplanetemplates, rosacontrolplanes, taloscontrolplanes]
    verbs: [list, watch]
  - apiGroups: [core.cnrm.cloud.google.com]
    resources: [configconnectorcontexts, configconnectors, servicemappings]
    verbs: [list, watch]
  - apiGroups: [core.strimzi.io]
    resources: [strimzipodsets]
    verbs: [list, watch]
  - apiGroups: [crd.projectcalico.org]
    resources: [caliconodestatuses, ippools, kubecontrollersconfigurations, tiers]
    verbs: [list, watch]
  - apiGroups: [databases.spotahome.com]
    resources: [redisfailovers]
    verbs: [list, watch]
  - apiGroups: [dbformysql.azure.com]
    resources: [flexibleservers, flexibleserversadministrators, flexibleserversconfigurations, flexibleserversdatabases, flexibleserversfirewallrules, users]
    verbs: [list, watch]
  - apiGroups: [dbforpostgresql.azure.com]
    resources: [flexibleservers, flexibleserversadvancedthreatprotectionsettings, flexibleserversbackups, flexibleserversconfigurations, flexibleserversdatabases, flexibleserversfirewallrules, flexibleserversvirtualendpoints, users]
    verbs: [list, watch]
  - apiGroups: [ec2.services.k8s.aws]
    resources: [subnets]
    verbs: [list, watch]
  - apiGroups: [eks.services.k8s.aws]
    resources: [nodegroups]
    verbs: [list, watch]
  - apiGroups: [elasticsearch.k8s.elastic.co]
    resources: [elasticsearches]
    verbs: [list, watch]
  - apiGroups: [enterprisesearch.k8s.elastic.co]
    resources: [enterprisesearches]
    verbs: [list, watch]
  - apiGroups: [eventhub.azure.com]
    resources: [namespaces, namespacesauthorizationrules, namespaceseventhubs, namespaceseventhubsauthorizationrules, namespaceseventhubsconsumergroups]
    verbs: [list, watch]
  - apiGroups: [expansion.gatekeeper.sh]
    resources: [expansiontemplate]
    verbs: [list, watch]
  - apiGroups: [extensions.istio.io]
    resources: [trafficextensions, wasmplugins]
    verbs: [list, watch]
  - apiGroups: [external-secrets.io]
    resources: [clusterexternalsecrets, clusterpushsecrets, clustersecretstores, externalsecrets, pushsecrets, secretstores]
    verbs: [list, watch]
  - apiGroups: [externaldata.gatekeeper.sh]
    resources: [providers]
    verbs: [list, watch]
  - apiGroups: [flagger.app]
    resources: [canaries, metrictemplates]
    verbs: [list, watch]
  - apiGroups: [fleet.cattle.io]
    resources: [bundledeployments, bundles, clustergroups, clusters, gitrepos, helmops, imagescans]
    verbs: [list, watch]
  - apiGroups: [flink.apache.org]
    resources: [flinkdeployments, flinksessionjobs, flinkstatesnapshots]
    verbs: [list, watch]
  - apiGroups: [gateway.envoyproxy.io]
    resources: [backends, backendtrafficpolicies, clienttrafficpolicies, envoyextensionpolicies, envoypatchpolicies, envoyproxies, securitypolicies]
    verbs: [list, watch]
  - apiGroups: [gateway.networking.k8s.io]
    resources: [backendlbpolicies, backendtlspolicies, gatewayclasses, gateways, grpcroutes, httproutes, listenersets, referencegrants, tcproutes, tlsroutes, udproutes]
    verbs: [list, watch]
  - apiGroups: [gateway.networking.x-k8s.io]
    resources: [xbackends, xbackendtrafficpolicies, xlistenersets, xmeshes]
    verbs: [list, watch]
  - apiGroups: [gateway.solo.io]
    resources: [gateways, httpgateways, httplisteneroptions, listeneroptions, routeoptions, routetables, tcpgateways, virtualhostoptions, virtualservices]
    verbs: [list, watch]
  - apiGroups: [gloo.solo.io]
    resources: [upstreamgroups, upstreams]
    verbs: [list, watch]
  - apiGroups: [grafana.integreatly.org]
    resources: [grafanaalertrulegroups, grafanadashboards, grafanafolders, grafanalibrarypanels, grafanamanifests, grafanamutetimings, grafananotificationpolicies, grafananotificationpolicyroutes, grafananotificationtemplates, grafanas, grafanaserviceaccounts]
    verbs: [list, watch]
  - apiGroups: [helm.toolkit.fluxcd.io]
    resources: [helmreleases]
    verbs: [list, watch]
  - apiGroups: [iam.aws.crossplane.io]
    resources: [accesskeys, grouppolicyattachments, groups, groupusermemberships, instanceprofiles, openidconnectproviders, policies, rolepolicies, rolepolicyattachments, roles, servicelinkedroles, userpolicyattachments, users]
    verbs: [list, watch]
  - apiGroups: [image.toolkit.fluxcd.io]
    resources: [imagepolicies, imagerepositories, imageupdateautomations]
    verbs: [list, watch]
  - apiGroups: [infrastructure.cluster.x-k8s.io]
    resources: [awsclustercontrolleridentities, awsclusterroleidentities, awsclusters, awsclusterstaticidentities, awsclustertemplates, awsfargateprofiles, awsmachinepools, awsmachines, awsmachinetemplates, awsmanagedclusters, awsmanagedmachinepools, azureasomanagedclusters, azureasomanagedclustertemplates, azureasomanagedcontrolplanes, azureasomanagedcontrolplanetemplates, azureasomanagedmachinepools, azureasomanagedmachinepooltemplates, azureclusteridentities, azureclusters, azureclustertemplates, azuremachinepoolmachines, azuremachinepools, azuremachines, azuremachinetemplates, azuremanagedclusters, azuremanagedclustertemplates, azuremanagedcontrolplanes, azuremanagedcontrolplanetemplates, azuremanagedmachinepools, azuremanagedmachinepooltemplates, byoclusters, byoclustertemplates, byohosts, byomachines, byomachinetemplates, devclusters, devclustertemplates, devmachinepools, devmachinepooltemplates, devmachines, devmachinetemplates, dockerclusters, dockerclustertemplates, dockermachinepools, dockermachinepooltemplates, dockermachines, dockermachinetemplates, gcpclusters, gcpclustertemplates, gcpmachines, gcpmachinetemplates, gcpmanagedclusters, gcpmanagedcontrolplanes, gcpmanagedmachinepools, hcloudmachines, hcloudmachinetemplates, hcloudremediations, hcloudremediationtemplates, hetznerbaremetalhosts, hetznerbaremetalmachines, hetznerbaremetalmachinetemplates, hetznerbaremetalremediations, hetznerbaremetalremediationtemplates, hetznerclusters, hetznerclustertemplates, ibmpowervsclusters, ibmpowervsclustertemplates, ibmpowervsimages, ibmpowervsmachines, ibmpowervsmachinetemplates, ibmvpcclusters, ibmvpcmachines, ibmvpcmachinetemplates, k8sinstallerconfigs, k8sinstallerconfigtemplates, kubevirtclusters, kubevirtclustertemplates, kubevirtmachines, kubevirtmachinetemplates, nestedclusters, ociclusteridentities, ociclusters, ociclustertemplates, ocimachinepoolmachines, ocimachinepools, ocimachines, ocimachinetemplates, ocimanagedclusters, ocimanagedclustertemplates, ocimanagedcontrolplanes, ocimanagedcontrolplanetemplates, ocimanagedmachinepools, ocimanagedmachinepooltemplates, ocivirtualmachinepools, openstackclusteridentities, openstackclusters, openstackclustertemplates, openstackfloatingippools, openstackmachines, openstackmachinetemplates, openstackservers, oscclusters, oscclustertemplates, oscmachines, oscmachinetemplates, proxmoxclusters, proxmoxclustertemplates, proxmoxmachines, proxmoxmachinetemplates, rosaclusters, rosamachinepools, tinkerbellclusters, tinkerbellmachines, tinkerbellmachinetemplates, vsphereclusteridentities, vsphereclusters, vsphereclustertemplates, vspheredeploymentzones, vspherefailuredomains, vspheremachines, vspheremachinetemplates, vspherevms]
    verbs: [list, watch]
  - apiGroups: [install.istio.io]
    resources: [istiooperators]
    verbs: [list, watch]
  - apiGroups: [ipam.cluster.x-k8s.io]
    resources: [globalinclusterippools, globalinclusterprefixpools, inclusterippools, inclusterprefixpools, ipaddressclaims, ipaddresses]
    verbs: [list, watch]
  - apiGroups: [job.min.io]
    resources: [miniojobs]
    verbs: [list, watch]
  - apiGroups: [jobset.x-k8s.io]
    resources: [jobsets]
    verbs: [list, watch]
  - apiGroups: [k8s.keycloak.org]
    resources: [keycloaks]
    verbs: [list, watch]
  - apiGroups: [k8s.mariadb.com]
    resources: [backups, connections, databases, externalmariadbs, grants, mariadbs, maxscales, physicalbackups, pointintimerecoveries, restores, sqljobs, users]
    verbs: [list, watch]
  - apiGroups: [kafka.strimzi.io]
    resources: [kafkabridges, kafkaconnectors, kafkaconnects, kafkamirrormaker2s, kafkamirrormakers, kafkanodepools, kafkarebalances, kafkas, kafkatopics, kafkausers]
    verbs: [list, watch]
  - apiGroups: [kargo.akuity.io]
    resources: [clusterconfigs, freights, projectconfigs, projects, promotionrequests, promotions, stages, targets, warehouses]
    verbs: [list, watch]
  - apiGroups: [karpenter.azure.com]
    resources: [aksnodeclasses]
    verbs: [list, watch]
  - apiGroups: [karpenter.k8s.aws]
    resources: [awsnodetemplates, ec2nodeclasses]
    verbs: [list, watch]
  - apiGroups: [karpenter.sh]
    resources: [machines, nodeclaims, nodeoverlays, nodepools, provisioners]
    verbs: [list, watch]
  - apiGroups: [keda.sh]
    resources: [scaledjobs, scaledobjects]
    verbs: [list, watch]
  - apiGroups: [keyvault.azure.com]
    resources: [vaults]
    verbs: [list, watch]
  - apiGroups: [kibana.k8s.elastic.co]
    resources: [kibanas]
    verbs: [list, watch]
  - apiGroups: [kro.run]
    resources: [resourcegraphdefinitions]
    verbs: [list, watch]
  - apiGroups: [kubeflow.org]
    resources: [experiments, jaxjobs, mpijobs, notebooks, paddlejobs, profiles, pytorchjobs, suggestions, tfjobs, trials, xgboostjobs]
    verbs: [list, watch]
  - apiGroups: [kubevirt.io]
    resources: [kubevirts, virtualmachineinstancemigrations, virtualmachineinstancepresets, virtualmachineinstancereplicasets, virtualmachineinstances, virtualmachines]
    verbs: [list, watch]
  - apiGroups: [kueue.x-k8s.io]
    resources: [admissionchecks, clusterqueues, cohorts, localqueues, multikueueclusters, workloads]
    verbs: [list, watch]
  - apiGroups: [kustomize.toolkit.fluxcd.io]
    resources: [kustomizations]
    verbs: [list, watch]
  - apiGroups: [kyverno.io]
    resources: [cleanuppolicies, clustercleanuppolicies, clusterpolicies, globalcontextentries, policies, policyexceptions]
    verbs: [list, watch]
  - apiGroups: [lambda.aws.upbound.io]
    resources: [codesigningconfigs]
    verbs: [list, watch]
  - apiGroups: [logstash.k8s.elastic.co]
    resources: [logstashes]
    verbs: [list, watch]
  - apiGroups: [longhorn.io]
    resources: [backingimagedatasources, backingimagemanagers, backingimages, backupbackingimages, backups, backuptargets, backupvolumes, enginefrontends, engineimages, engines, instancemanagers, nodes, orphans, recurringjobs, replicas, settings, sharemanagers, snapshots, supportbundles, systembackups, systemrestores, volumeattachments, volumes]
    verbs: [list, watch]
  - apiGroups: [managedidentity.azure.com]
    resources: [federatedidentitycredentials, userassignedidentities]
    verbs: [list, watch]
  - apiGroups: [maps.k8s.elastic.co]
    resources: [elasticmapsservers]
    verbs: [list, watch]
  - apiGroups: [metallb.io]
    resources: [bfdprofiles, bgpadvertisements, communities, configurationstates, ipaddresspools, l2advertisements, metallbs]
    verbs: [list, watch]
  - apiGroups: [minio.min.io]
    resources: [tenants]
    verbs: [list, watch]
  - apiGroups: [mongodb.com]
    resources: [mongodb, mongodbmulticluster, mongodbusers, opsmanagers]
    verbs: [list, watch]
  - apiGroups: [mongodbcommunity.mongodb.com]
    resources: [mongodbcommunity]
    verbs: [list, watch]
  - apiGroups: [monitoring.coreos.com]
    resources: [alertmanagerconfigs, alertmanagers, podmonitors, probes, prometheusagents, prometheuses, prometheusrules, scrapeconfigs, servicemonitors, thanosrulers]
    verbs: [list, watch]
  - apiGroups: [multicluster.x-k8s.io]
    resources: [serviceexports, serviceimports]
    verbs: [list, watch]
  - apiGroups: [mutations.gatekeeper.sh]
    resources: [assign, assignimage, assignmetadata, modifyset]
    verbs: [list, watch]
  - apiGroups: [network.azure.com]
    resources: [applicationgateways, applicationsecuritygroups, bastionhosts, dnsforwardingrulesets, dnsforwardingrulesetsforwardingrules, dnsforwardingrulesetsvirtualnetworklinks, dnsresolvers, dnsresolversinboundendpoints, dnsresolversoutboundendpoints, dnszones, dnszonesaaaarecords, dnszonesarecords, dnszonescaarecords, dnszonescnamerecords, dnszonesmxrecords, dnszonesnsrecords, dnszonesptrrecords, dnszonessrvrecords, dnszonestxtrecords, loadbalancers, loadbalancersinboundnatrules, natgateways, networkinterfaces, networksecuritygroups, networksecuritygroupssecurityrules, privatednszones, privatednszonesaaaarecords, privatednszonesarecords, privatednszonescnamerecords, privatednszonesmxrecords, privatednszonesptrrecords, privatednszonessrvrecords, privatednszonestxtrecords, privatednszonesvirtualnetworklinks, privateendpoints, privateendpointsprivatednszonegroups, privatelinkservices, publicipaddresses, publicipprefixes, routetables, routetablesroutes, trafficmanagerprofiles, trafficmanagerprofilesazureendpoints, trafficmanagerprofilesexternalendpoints, trafficmanagerprofilesnestedendpoints, virtualnetworkgateways, virtualnetworks, virtualnetworkssubnets, virtualnetworksvirtualnetworkpeerings, webapplicationfirewallpolicies]
    verbs: [list, watch]
  - apiGroups: [networking.gke.io]
    resources: [fqdnnetworkpolicies, frontendconfigs, gcpbackendpolicies, gcpgatewaypolicies, gcproutingextensions, gcptrafficdistributionpolicies, gcptrafficextensions, gcpwasmplugins, gkeiproutes, gkenetworkparamsets, healthcheckpolicies, lbpolicies, managedcertificates, networkloggings, networks, nodetopologies, serviceattachments, servicefunctionchains, servicenetworkendpointgroups, trafficselectors]
    verbs: [list, watch]
  - apiGroups: [networking.istio.io]
    resources: [destinationrules, envoyfilters, gateways, proxyconfigs, serviceentries, sidecars, virtualservices, workloadentries, workloadgroups]
    verbs: [list, watch]
  - apiGroups: [notification.toolkit.fluxcd.io]
    resources: [alerts, receivers]
    verbs: [list, watch]
  - apiGroups: [nvidia.com]
    resources: [clusterpolicies, gpuclusters, nvidiadrivers]
    verbs: [list, watch]
  - apiGroups: [ocs.openshift.io]
    resources: [ocsinitializations, storageautoscalers, storageclusters, storageconsumers, storageprofiles, storagerequests]
    verbs: [list, watch]
  - apiGroups: [opentelemetry.io]
    resources: [clusterobservabilities, instrumentations, opampbridges, opentelemetrycollectors, targetallocators]
    verbs: [list, watch]
  - apiGroups: [operator.knative.dev]
    resources: [knativeeventings, knativeservings]
    verbs: [list, watch]
  - apiGroups: [operator.openshift.io]
    resources: [authentications, cloudcredentials, clusterapis, clustercsidrivers, clusterversionoperators, configs, consoles, csisnapshotcontrollers, dnses, etcdbackups, etcds, imagecontentsourcepolicies, ingresscontrollers, insightsoperators, kubeapiservers, kubecontrollermanagers, kubeschedulers, kubestorageversionmigrators, machineconfigurations, networks, olms, openshiftapiservers, openshiftcontrollermanagers, servicecas, storages]
    verbs: [list, watch]
  - apiGroups: [operator.tigera.io]
    resources: [amazoncloudintegrations, apiservers, applicationlayers, authentications, compliances, egressgateways, goldmanes, installations, intrusiondetections, istios, logcollectors, logstorages, managementclusterconnections, managementclusters, managers, monitors, packetcaptureapis, packetcaptures, policyrecommendations, tenants, tigerastatuses, whiskers]
    verbs: [list, watch]
  - apiGroups: [operator.victoriametrics.com]
    resources: [vlagents, vlclusters, vlogs, vlsingles, vmagents, vmalertmanagerconfigs, vmalertmanagers, vmalerts, vmanomalies, vmanomalyconfigs, vmauths, vmclusters, vmdistributed, vmnodescrapes, vmpodscrapes, vmprobes, vmrules, vmscrapeconfigs, vmservicescrapes, vmsingles, vmstaticscrapes, vtclusters, vtsingles]
    verbs: [list, watch]
  - apiGroups: [operators.coreos.com]
    resources: [catalogsources, clusterserviceversions, installplans, olmconfigs, operatorconditions, operatorgroups, operators, subscriptions]
    verbs: [list, watch]
  - apiGroups: [ops.crossplane.io]
    resources: [cronoperations, operations, watchoperations]
    verbs: [list, watch]
  - apiGroups: [pg.percona.com]
    resources: [perconapgbackups, perconapgclusters, perconapgrestores]
    verbs: [list, watch]
  - apiGroups: [pgv2.percona.com]
    resources: [perconapgbackups, perconapgclusters, perconapgrestores, perconapgupgrades]
    verbs: [list, watch]
  - apiGroups: [pkg.crossplane.io]
    resources: [configurationrevisions, configurations, controllerconfigs, deploymentruntimeconfigs, functionrevisions, functions, imageconfigs, locks, providerrevisions, providers]
    verbs: [list, watch]
  - apiGroups: [platform.confluent.io]
    resources: [clusterlinks, cmfrestclasses, confluentrolebindings, connectors, connects, controlcenters, flinkapplications, flinkcomputepools, flinkenvironments, flinkenvironmentsecretmappings, flinkkafkacatalogs, flinkkafkadatabases, flinksecrets, flinkstatements, gateways, kafkarestclasses, kafkarestproxies, kafkas, kafkatopics, kraftcontrollers, kraftmigrationjobs, ksqldbs, schemaexporters, schemaimporters, schemaregistries, schemas, usmagents, zookeepers]
    verbs: [list, watch]
  - apiGroups: [policy.kruise.io]
    resources: [podunavailablebudgets]
    verbs: [list, watch]
  - apiGroups: [postgres-operator.crunchydata.com]
    resources: [crunchybridgeclusters, pgadmins, pgupgrades, postgresclusters]
    verbs: [list, watch]
  - apiGroups: [postgresql.cnpg.io]
    resources: [backups, clusterimagecatalogs, clusters, databaseroles, databases, failoverquorums, imagecatalogs, poolers, publications, scheduledbackups, subscriptions]
    verbs: [list, watch]
  - apiGroups: [projectcontour.io]
    resources: [contourconfigurations, contourdeployments, extensionservices, httpproxies, tlscertificatedelegations]
    verbs: [list, watch]
  - apiGroups: [protection.crossplane.io]
    resources: [clusterusages, usages]
    verbs: [list, watch]
  - apiGroups: [ps.percona.com]
    resources: [perconaservermysqlbackups, perconaservermysqlrestores, perconaservermysqls]
    verbs: [list, watch]
  - apiGroups: [psmdb.percona.com]
    resources: [perconaservermongodbbackups, perconaservermongodbrestores, perconaservermongodbs]
    verbs: [list, watch]
  - apiGroups: [pubsub.cnrm.cloud.google.com]
    resources: [pubsubschemas, pubsubsnapshots, pubsubsubscriptions, pubsubtopics]
    verbs: [list, watch]
  - apiGroups: [pxc.percona.com]
    resources: [perconaxtradbclusterbackups, perconaxtradbclusterrestores, perconaxtradbclusters]
    verbs: [list, watch]
  - apiGroups: [rabbitmq.com]
    resources: [bindings, exchanges, federations, operatorpolicies, permissions, policies, queues, rabbitmqclusters, schemareplications, shovels, superstreams, topicpermissions, users, vhosts]
    verbs: [list, watch]
  - apiGroups: [ray.io]
    resources: [rayclusters, raycronjobs, rayjobs, rayservices]
    verbs: [list, watch]
  - apiGroups: [rds.aws.crossplane.io]
    resources: [dbclusterparametergroups, dbclusters, dbinstanceroleassociations, dbinstances, dbparametergroups, globalclusters, optiongroups]
    verbs: [list, watch]
  - apiGroups: [rds.aws.m.upbound.io]
    resources: [instances]
    verbs: [list, watch]
  - apiGroups: [rds.services.k8s.aws]
    resources: [dbinstances]
    verbs: [list, watch]
  - apiGroups: [redis.redis.opstreelabs.in]
    resources: [redis, redisclusters, redisreplications, redissentinels]
    verbs: [list, watch]
  - apiGroups: [resources.azure.com]
    resources: [resourcegroups]
    verbs: [list, watch]
  - apiGroups: [rollouts.kruise.io]
    resources: [batchreleases, rollouts, trafficroutings]
    verbs: [list, watch]
  - apiGroups: [route53.aws.crossplane.io]
    resources: [hostedzones, resourcerecordsets]
    verbs: [list, watch]
  - apiGroups: [runtime.cluster.x-k8s.io]
    resources: [extensionconfigs]
    verbs: [list, watch]
  - apiGroups: [s3.aws.crossplane.io]
    resources: [bucketpolicies, buckets]
    verbs: [list, watch]
  - apiGroups: [s3.aws.m.upbound.io]
    resources: [buckets]
    verbs: [list, watch]
  - apiGroups: [s3.aws.upbound.io]
    resources: [bucketaccelerateconfigurations, bucketacls, bucketanalyticsconfigurations, bucketcorsconfigurations, bucketintelligenttieringconfigurations, bucketinventories, bucketlifecycleconfigurations, bucketloggings, bucketmetrics, bucketnotifications, bucketobjectlockconfigurations, bucketownershipcontrols, bucketpolicies, bucketpublicaccessblocks, bucketreplicationconfigurations, bucketrequestpaymentconfigurations, buckets, bucketserversideencryptionconfigurations, bucketversionings, bucketwebsiteconfigurations, directorybuckets]
    verbs: [list, watch]
  - apiGroups: [s3.services.k8s.aws]
    resources: [buckets]
    verbs: [list, watch]
  - apiGroups: [secrets.hashicorp.com]
    resources: [csisecrets, hcpauths, hcpvaultsecretsapps, secrettransformations, vaultauthglobals, vaultauths, vaultconnections, vaultdynamicsecrets, vaultpkisecrets, vaultstaticsecrets]
    verbs: [list, watch]
  - apiGroups: [security.istio.io]
    resources: [authorizationpolicies, peerauthentications, requestauthentications]
    verbs: [list, watch]
  - apiGroups: [servicebus.azure.com]
    resources: [namespaces, namespacesauthorizationrules, namespacesqueues, namespacestopics, namespacestopicssubscriptions, namespacestopicssubscriptionsrules, topicauthorizationrules]
    verbs: [list, watch]
  - apiGroups: [serving.knative.dev]
    resources: [configurations, domainmappings, revisions, routes, services]
    verbs: [list, watch]
  - apiGroups: [serving.kserve.io]
    resources: [clusterservingruntimes, clusterstoragecontainers, inferencegraphs, inferenceservices, localmodelcaches, localmodelnodegroups, localmodelnodes, servingruntimes, trainedmodels]
    verbs: [list, watch]
  - apiGroups: [snapshot.storage.k8s.io]
    resources: [volumesnapshotclasses, volumesnapshotcontents, volumesnapshots]
    verbs: [list, watch]
  - apiGroups: [source.toolkit.fluxcd.io]
    resources: [buckets, externalartifacts, gitrepositories, helmcharts, helmrepositories, ocirepositories]
    verbs: [list, watch]
  - apiGroups: [sparkoperator.k8s.io]
    resources: [scheduledsparkapplications, sparkapplications, sparkconnects]
    verbs: [list, watch]
  - apiGroups: [sql.azure.com]
    resources: [servers, serversadministrators, serversadvancedthreatprotectionsettings, serversauditingsettings, serversazureadonlyauthentications, serversconnectionpolicies, serversdatabases, serversdatabasesadvancedthreatprotectionsettings, serversdatabasesauditingsettings, serversdatabasesbackuplongtermretentionpolicies, serversdatabasesbackupshorttermretentionpolicies, serversdatabasessecurityalertpolicies, serversdatabasestransparentdataencryptions, serversdatabasesvulnerabilityassessments, serverselasticpools, serversfailovergroups, serversfirewallrules, serversipv6firewallrules, serversoutboundfirewallrules, serverssecurityalertpolicies, serversvirtualnetworkrules, serversvulnerabilityassessments, users]
    verbs: [list, watch]
  - apiGroups: [sql.cnrm.cloud.google.com]
    resources: [sqldatabases, sqlinstances]
    verbs: [list, watch]
  - apiGroups: [sqs.aws.upbound.io]
    resources: [queuepolicies, queueredriveallowpolicies, queueredrivepolicies, queues]
    verbs: [list, watch]
  - apiGroups: [sqs.services.k8s.aws]
    resources: [queues]
    verbs: [list, watch]
  - apiGroups: [stackconfigpolicy.k8s.elastic.co]
    resources: [stackconfigpolicies]
    verbs: [list, watch]
  - apiGroups: [stacks.crossplane.io]
    resources: [clusterstackinstalls, stackinstalls, stacks]
    verbs: [list, watch]
  - apiGroups: [storage.azure.com]
    resources: [storageaccounts, storageaccountsblobservices, storageaccountsblobservicescontainers, storageaccountsfileservices, storageaccountsfileservicesshares, storageaccountsmanagementpolicies, storageaccountsqueueservices, storageaccountsqueueservicesqueues, storageaccountstableservices, storageaccountstableservicestables]
    verbs: [list, watch]
  - apiGroups: [sts.min.io]
    resources: [policybindings]
    verbs: [list, watch]
  - apiGroups: [syncset.gatekeeper.sh]
    resources: [syncsets]
    verbs: [list, watch]
  - apiGroups: [tekton.dev]
    resources: [clustertasks, customruns, pipelineruns, pipelines, stepactions, taskruns, tasks, verificationpolicies]
    verbs: [list, watch]
  - apiGroups: [telemetry.istio.io]
    resources: [telemetries]
    verbs: [list, watch]
  - apiGroups: [templates.gatekeeper.sh]
    resources: [constrainttemplates]
    verbs: [list, watch]
  - apiGroups: [trainer.kubeflow.org]
    resources: [optimizationjobs, trainjobs]
    verbs: [list, watch]
  - apiGroups: [vault.banzaicloud.com]
    resources: [vaults]
    verbs: [list, watch]
  - apiGroups: [velero.io]
    resources: [backuprepositories, backups, backupstoragelocations, datadownloads, datauploads, deletebackuprequests, podvolumebackups, podvolumerestores, restores, schedules, serverstatusrequests, volumesnapshotlocations]
    verbs: [list, watch]
  - apiGroups: [""]
    resources: [events]
    verbs: [create]
  - apiGroups: [""]
    resources: [pods/status]
    verbs: [patch]
  - apiGroups: [""]
    resources: [namespaces, nodes, persistentvolumes]
    verbs: [list, watch]
  - apiGroups: [storage.k8s.io]
    resources: [storageclasses]
    verbs: [list, watch]
  - apiGroups: [networking.k8s.io]
    resources: [ingressclasses]
    verbs: [list, watch]
  - apiGroups: [admissionregistration.k8s.io]
    resources: [mutatingwebhookconfigurations, validatingwebhookconfigurations]
    verbs: [list, watch]
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
    verbs: [list, watch]
  - apiGroups: [apiregistration.k8s.io]
    resources: [apiservices]
    verbs: [list, watch]
---
# Source: vitals/templates/rbac-cluster.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: vitals-aggregate
  labels:
    app.kubernetes.io/name: vitals
    app.kubernetes.io/instance: "vitals"
    app.kubernetes.io/version: "v0.3.0"
aggregationRule:
  clusterRoleSelectors:
    - matchLabels:
        vitals.dev/aggregate-to-vitals: "true"
    # What operators add to "view", without Kubernetes' own share, such as pod logs.
    - matchLabels:
        rbac.authorization.k8s.io/aggregate-to-view: "true"
      matchExpressions:
        - {key: kubernetes.io/bootstrapping, operator: DoesNotExist}
---
# Source: vitals/templates/rbac-api.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: vitals-reviewer
  labels:
    app.kubernetes.io/name: vitals
    app.kubernetes.io/instance: "vitals"
    app.kubernetes.io/version: "v0.3.0"
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: vitals-reviewer
subjects:
  - kind: ServiceAccount
    name: "vitals"
    namespace: "vitals"
---
# Source: vitals/templates/rbac-cluster.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: vitals
  labels:
    app.kubernetes.io/name: vitals
    app.kubernetes.io/instance: "vitals"
    app.kubernetes.io/version: "v0.3.0"
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: vitals
subjects:
  - kind: ServiceAccount
    name: "vitals"
    namespace: "vitals"
---
# Source: vitals/templates/rbac-cluster.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: vitals-aggregate
  labels:
    app.kubernetes.io/name: vitals
    app.kubernetes.io/instance: "vitals"
    app.kubernetes.io/version: "v0.3.0"
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: vitals-aggregate
subjects:
  - kind: ServiceAccount
    name: "vitals"
    namespace: "vitals"

---
# Source: vitals/templates/rbac-leader.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: vitals-leader
  namespace: "vitals"
  labels:
    app.kubernetes.io/name: vitals
    app.kubernetes.io/instance: "vitals"
    app.kubernetes.io/version: "v0.3.0"
rules:
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [create] # RBAC cannot tie this verb to a name
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: [vitals]
    verbs: [get, update]
  - apiGroups: [""]
    resources: [configmaps]
    resourceNames: [vitals-state]
    verbs: [get, patch, create] # a server-side apply names what it creates; a plain create is refused
---
# Source: vitals/templates/rbac-leader.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: vitals-leader
  namespace: "vitals"
  labels:
    app.kubernetes.io/name: vitals
    app.kubernetes.io/instance: "vitals"
    app.kubernetes.io/version: "v0.3.0"
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: vitals-leader
subjects:
  - kind: ServiceAccount
    name: "vitals"
    namespace: "vitals"

---
# Source: vitals/templates/services.yaml
apiVersion: v1
kind: Service
metadata:
  name: vitals
  namespace: "vitals"
  labels:
    app.kubernetes.io/name: vitals
    app.kubernetes.io/instance: "vitals"
    app.kubernetes.io/version: "v0.3.0"
    app.kubernetes.io/component: api
spec:
  type: ClusterIP
  selector:
    app.kubernetes.io/name: vitals
    app.kubernetes.io/instance: "vitals"
  ports:
    - name: https
      port: 8443
      targetPort: https
---
# Source: vitals/templates/services.yaml
apiVersion: v1
kind: Service
metadata:
  name: vitals-lb
  namespace: "vitals"
  labels:
    app.kubernetes.io/name: vitals
    app.kubernetes.io/instance: "vitals"
    app.kubernetes.io/version: "v0.3.0"
    app.kubernetes.io/component: lb
spec:
  type: ClusterIP
  selector:
    app.kubernetes.io/name: vitals
    app.kubernetes.io/instance: "vitals"
  ports:
    - name: lb
      port: 8081
      targetPort: lb
---
# Source: vitals/templates/services.yaml
apiVersion: v1
kind: Service
metadata:
  name: vitals-metrics
  namespace: "vitals"
  labels:
    app.kubernetes.io/name: vitals
    app.kubernetes.io/instance: "vitals"
    app.kubernetes.io/version: "v0.3.0"
    app.kubernetes.io/component: metrics
spec:
  type: ClusterIP
  selector:
    app.kubernetes.io/name: vitals
    app.kubernetes.io/instance: "vitals"
  ports:
    - name: metrics
      port: 8082
      targetPort: metrics

---
# Source: vitals/templates/deployment.yaml
apiVersion: apps/v1
kind: Deployment
metadata:
  name: vitals
  namespace: "vitals"
  labels:
    app.kubernetes.io/name: vitals
    app.kubernetes.io/instance: "vitals"
    app.kubernetes.io/version: "v0.3.0"
spec:
  replicas: 2
  strategy:
    rollingUpdate:
      maxSurge: 1
      maxUnavailable: 0
  selector:
    matchLabels:
      app.kubernetes.io/name: vitals
      app.kubernetes.io/instance: "vitals"
  template:
    metadata:
      labels:
        app.kubernetes.io/name: vitals
        app.kubernetes.io/instance: "vitals"
        app.kubernetes.io/version: "v0.3.0"
    spec:
      serviceAccountName: "vitals"
      # Service links would fill the VITALS_ variables, which are flags.
      enableServiceLinks: false
      terminationGracePeriodSeconds: 30
      containers:
        - name: vitals
          image: "registry.example/vitals:v0.3.0"
          imagePullPolicy: IfNotPresent
          args:
            - serve
            - --listen=127.0.0.1:8080
            - --lb-listen=:8081
            - --metrics-listen=:8082
            - --secure-listen=:8443
            - --lb-url=http://vitals-lb.vitals.svc:8081
            - --trusted-namespaces=vitals,argocd
            - --gate
            - --state
            - --log-level=info
            - --log-format=json
          env:
            - name: POD_NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
            - name: GOMEMLIMIT
              value: 460MiB
          ports:
            - {name: lb, containerPort: 8081}
            - {name: metrics, containerPort: 8082}
            - {name: https, containerPort: 8443}
          # On a starved node Vitals is slow, and a restart only adds the work of listing everything again.
          startupProbe:
            httpGet: {path: /livez, port: lb, scheme: HTTP}
            periodSeconds: 2
            timeoutSeconds: 10
            failureThreshold: 300
          readinessProbe:
            httpGet: {path: /readyz, port: lb, scheme: HTTP}
            periodSeconds: 5
            timeoutSeconds: 10
          livenessProbe:
            httpGet: {path: /livez, port: lb, scheme: HTTP}
            periodSeconds: 30
            timeoutSeconds: 30
            failureThreshold: 10
          resources:
            limits:
              memory: 512Mi
            requests:
              cpu: 100m
              memory: 128Mi
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          terminationMessagePolicy: FallbackToLogsOnError
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: vitals
              app.kubernetes.io/instance: "vitals"
          matchLabelKeys: [pod-template-hash]
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
