# The resources that Vitals may list and watch from the start, by API group. "vitals rbac" grants the rest.
#
# Before you add one, look in its CRD for keys, tokens and passwords. A kind that carries them belongs in
# server/cluster/omitted.go instead. Gatekeeper makes a kind for each template: those here are its library's.
acid.zalan.do: [postgresqls, postgresteams]
acme.cert-manager.io: [challenges, orders]
actions.github.com: [autoscalinglisteners, autoscalingrunnersets, ephemeralrunnersets]
actions.summerwind.dev: [horizontalrunnerautoscalers, runnerdeployments, runnerreplicasets, runnersets]
addons.cluster.x-k8s.io: [clusterresourcesetbindings, clusterresourcesets, helmchartproxies, helmreleaseproxies]
agent.k8s.elastic.co: [agents]
apiextensions.crossplane.io: [compositeresourcedefinitions, compositionrevisions, compositions, environmentconfigs,
  managedresourceactivationpolicies, managedresourcedefinitions, usages]
apm.k8s.elastic.co: [apmservers]
app.redislabs.com: [redisenterpriseactiveactivedatabases, redisenterpriseclusters, redisenterprisedatabases,
  redisenterpriseremoteclusters]
apps.kruise.io: [advancedcronjobs, broadcastjobs, clonesets, containerrecreaterequests, daemonsets, ephemeraljobs,
  imagelistpulljobs, imagepulljobs, sidecarsets, statefulsets, uniteddeployments, workloadspreads]
apps.openshift.io: [deploymentconfigs]
argoproj.io: [analysisruns, analysistemplates, applications, applicationsets, appprojects, argocdexports, argocds,
  clusteranalysistemplates, clusterworkflowtemplates, cronworkflows, eventbus, eventsources, experiments, rollouts,
  sensors, workfloweventbindings, workflows, workflowtemplates]
atlas.mongodb.com: [atlasbackupcompliancepolicies, atlasbackuppolicies, atlasbackupschedules, atlascustomroles,
  atlasdatabaseusers, atlasdatafederations, atlasdeployments, atlasfederatedauths, atlasipaccesslists,
  atlasnetworkcontainers, atlasnetworkpeerings, atlasorgsettings, atlasprivateendpoints, atlasprojects,
  atlassearchindexconfigs, atlasstreamconnections, atlasstreaminstances, atlasteams, atlasthirdpartyintegrations]
authorization.azure.com: [roleassignments, roledefinitions]
autoops.k8s.elastic.co: [autoopsagentpolicies]
autoscaling.k8s.elastic.co: [elasticsearchautoscalers]
autoscaling.k8s.io: [verticalpodautoscalers]
aws.platform.upbound.io: [sqlinstances, xsqlinstances]
aws.upbound.io: [providerconfigs]
azure.m.upbound.io: [clusterproviderconfigs, providerconfigs, resourcegroups, resourceproviderregistrations,
  subscriptions]
beat.k8s.elastic.co: [beats]
bitnami.com: [sealedsecrets]
cache.azure.com: [redis, redisenterprisedatabases, redisenterprises, redisfirewallrules, redislinkedservers,
  redispatchschedules]
cdi.kubevirt.io: [cdiconfigs, cdis, dataimportcrons, datasources, datavolumes, objecttransfers, storageprofiles,
  volumeclonesources, volumeimportsources, volumeuploadsources]
ceph.rook.io: [cephblockpoolradosnamespaces, cephblockpools, cephbucketnotifications, cephbuckettopics, cephclients,
  cephclusters, cephcosidrivers, cephfilesystemmirrors, cephfilesystems, cephfilesystemsubvolumegroups, cephnfses,
  cephnvmeofgateways, cephobjectrealms, cephobjectstoreaccounts, cephobjectstores, cephobjectstoreusers,
  cephobjectzonegroups, cephobjectzones, cephrbdmirrors]
cert-manager.io: [certificaterequests, certificates, clusterissuers, issuers]
cilium.io: [ciliumbgpclusterconfigs, ciliumbgpnodeconfigs, ciliumbgppeerconfigs, ciliumclusterwidenetworkpolicies,
  ciliumexternalworkloads, ciliumgatewayclassconfigs, ciliuml2announcementpolicies, ciliumloadbalancerippools,
  ciliumlocalredirectpolicies, ciliumnetworkpolicies]
clickhouse-keeper.altinity.com: [clickhousekeeperinstallations]
clickhouse.altinity.com: [clickhouseinstallations]
clickhouse.com: [clickhouseclusters, keeperclusters]
cloudfront.aws.crossplane.io: [cachepolicies, cloudfrontoriginaccessidentities, distributions, originaccesscontrols,
  responseheaderspolicies]
cluster.x-k8s.io: [clusterclasses, clusters, machinedeployments, machinedrainrules, machinehealthchecks, machinepools,
  machines, machinesets]
config.gatekeeper.sh: [configs]
connection.gatekeeper.sh: [connections]
constraints.gatekeeper.sh: [k8sallowedrepos, k8sallowedreposv2, k8sblockendpointeditdefaultrole, k8sblockloadbalancer,
  k8sblocknodeport, k8sblockwildcardingress, k8scontainerephemeralstoragelimit, k8scontainerlimits, k8scontainerratios,
  k8scontainerrequests, k8sdisallowanonymous, k8sdisallowedrepos, k8sdisallowedtags, k8sdisallowinteractivetty,
  k8sexternalips, k8shorizontalpodautoscaler, k8shttpsonly, k8simagedigests, k8spoddisruptionbudget, k8spspallowedusers,
  k8spspallowprivilegeescalationcontainer, k8spspapparmor, k8spspautomountserviceaccounttokenpod, k8spspcapabilities,
  k8spspflexvolumes, k8spspforbiddensysctls, k8spspfsgroup, k8spsphostfilesystem, k8spsphostnamespace,
  k8spsphostnetworkingports, k8spsphostprobeslifecycle, k8spsphostprocess, k8spspprivilegedcontainer, k8spspprocmount,
  k8spspreadonlyrootfilesystem, k8spspseccomp, k8spspseccompv2, k8spspselinuxv2, k8spspvolumetypes, k8sreplicalimits,
  k8srequiredannotations, k8srequiredlabels, k8srequiredprobes, k8srequiredresources, k8sstorageclass,
  k8suniqueingresshost, k8suniqueserviceselector, noupdateserviceaccount]
containerregistry.azure.com: [registries, registryreplications]
containerservice.azure.com: [fleets, fleetsmembers, fleetsupdateruns, maintenanceconfigurations, managedclusters,
  managedclustersagentpools, trustedaccessrolebindings]
controlplane.cluster.x-k8s.io: [awsmanagedcontrolplanes, k0scontrolplanes, k0scontrolplanetemplates,
  k0smotroncontrolplanes, k0smotroncontrolplanetemplates, kamajicontrolplanes, kamajicontrolplanetemplates,
  kubeadmcontrolplanes, kubeadmcontrolplanetemplates, rosacontrolplanes, taloscontrolplanes]
core.cnrm.cloud.google.com: [configconnectorcontexts, configconnectors, servicemappings]
core.strimzi.io: [strimzipodsets]
crd.projectcalico.org: [caliconodestatuses, ippools, kubecontrollersconfigurations, tiers]
databases.spotahome.com: [redisfailovers]
dbformysql.azure.com: [flexibleservers, flexibleserversadministrators, flexibleserversconfigurations,
  flexibleserversdatabases, flexibleserversfirewallrules, users]
dbforpostgresql.azure.com: [flexibleservers, flexibleserversadvancedthreatprotectionsettings, flexibleserversbackups,
  flexibleserversconfigurations, flexibleserversdatabases, flexibleserversfirewallrules,
  flexibleserversvirtualendpoints, users]
ec2.services.k8s.aws: [subnets]
eks.services.k8s.aws: [nodegroups]
elasticsearch.k8s.elastic.co: [elasticsearches]
enterprisesearch.k8s.elastic.co: [enterprisesearches]
eventhub.azure.com: [namespaces, namespacesauthorizationrules, namespaceseventhubs,
  namespaceseventhubsauthorizationrules, namespaceseventhubsconsumergroups]
expansion.gatekeeper.sh: [expansiontemplate]
extensions.istio.io: [trafficextensions, wasmplugins]
external-secrets.io: [clusterexternalsecrets, clusterpushsecrets, clustersecretstores, externalsecrets, pushsecrets,
  secretstores]
externaldata.gatekeeper.sh: [providers]
flagger.app: [canaries, metrictemplates]
fleet.cattle.io: [bundledeployments, bundles, clustergroups, clusters, gitrepos, helmops, imagescans]
flink.apache.org: [flinkdeployments, flinksessionjobs, flinkstatesnapshots]
gateway.envoyproxy.io: [backends, backendtrafficpolicies, clienttrafficpolicies, envoyextensionpolicies,
  envoypatchpolicies, envoyproxies, securitypolicies]
gateway.networking.k8s.io: [backendlbpolicies, backendtlspolicies, gatewayclasses, gateways, grpcroutes, httproutes,
  listenersets, referencegrants, tcproutes, tlsroutes, udproutes]
gateway.networking.x-k8s.io: [xbackends, xbackendtrafficpolicies, xlistenersets, xmeshes]
gateway.solo.io: [gateways, httpgateways, httplisteneroptions, listeneroptions, routeoptions, routetables, tcpgateways,
  virtualhostoptions, virtualservices]
gloo.solo.io: [upstreamgroups, upstreams]
grafana.integreatly.org: [grafanaalertrulegroups, grafanadashboards, grafanafolders, grafanalibrarypanels,
  grafanamanifests, grafanamutetimings, grafananotificationpolicies, grafananotificationpolicyroutes,
  grafananotificationtemplates, grafanas, grafanaserviceaccounts]
helm.toolkit.fluxcd.io: [helmreleases]
iam.aws.crossplane.io: [accesskeys, grouppolicyattachments, groups, groupusermemberships, instanceprofiles,
  openidconnectproviders, policies, rolepolicies, rolepolicyattachments, roles, servicelinkedroles,
  userpolicyattachments, users]
image.toolkit.fluxcd.io: [imagepolicies, imagerepositories, imageupdateautomations]
infrastructure.cluster.x-k8s.io: [awsclustercontrolleridentities, awsclusterroleidentities, awsclusters,
  awsclusterstaticidentities, awsclustertemplates, awsfargateprofiles, awsmachinepools, awsmachines,
  awsmachinetemplates, awsmanagedclusters, awsmanagedmachinepools, azureasomanagedclusters,
  azureasomanagedclustertemplates, azureasomanagedcontrolplanes, azureasomanagedcontrolplanetemplates,
  azureasomanagedmachinepools, azureasomanagedmachinepooltemplates, azureclusteridentities, azureclusters,
  azureclustertemplates, azuremachinepoolmachines, azuremachinepools, azuremachines, azuremachinetemplates,
  azuremanagedclusters, azuremanagedclustertemplates, azuremanagedcontrolplanes, azuremanagedcontrolplanetemplates,
  azuremanagedmachinepools, azuremanagedmachinepooltemplates, byoclusters, byoclustertemplates, byohosts, byomachines,
  byomachinetemplates, devclusters, devclustertemplates, devmachinepools, devmachinepooltemplates, devmachines,
  devmachinetemplates, dockerclusters, dockerclustertemplates, dockermachinepools, dockermachinepooltemplates,
  dockermachines, dockermachinetemplates, gcpclusters, gcpclustertemplates, gcpmachines, gcpmachinetemplates,
  gcpmanagedclusters, gcpmanagedcontrolplanes, gcpmanagedmachinepools, hcloudmachines, hcloudmachinetemplates,
  hcloudremediations, hcloudremediationtemplates, hetznerbaremetalhosts, hetznerbaremetalmachines,
  hetznerbaremetalmachinetemplates, hetznerbaremetalremediations, hetznerbaremetalremediationtemplates, hetznerclusters,
  hetznerclustertemplates, ibmpowervsclusters, ibmpowervsclustertemplates, ibmpowervsimages, ibmpowervsmachines,
  ibmpowervsmachinetemplates, ibmvpcclusters, ibmvpcmachines, ibmvpcmachinetemplates, k8sinstallerconfigs,
  k8sinstallerconfigtemplates, kubevirtclusters, kubevirtclustertemplates, kubevirtmachines, kubevirtmachinetemplates,
  nestedclusters, ociclusteridentities, ociclusters, ociclustertemplates, ocimachinepoolmachines, ocimachinepools,
  ocimachines, ocimachinetemplates, ocimanagedclusters, ocimanagedclustertemplates, ocimanagedcontrolplanes,
  ocimanagedcontrolplanetemplates, ocimanagedmachinepools, ocimanagedmachinepooltemplates, ocivirtualmachinepools,
  openstackclusteridentities, openstackclusters, openstackclustertemplates, openstackfloatingippools, openstackmachines,
  openstackmachinetemplates, openstackservers, oscclusters, oscclustertemplates, oscmachines, oscmachinetemplates,
  proxmoxclusters, proxmoxclustertemplates, proxmoxmachines, proxmoxmachinetemplates, rosaclusters, rosamachinepools,
  tinkerbellclusters, tinkerbellmachines, tinkerbellmachinetemplates, vsphereclusteridentities, vsphereclusters,
  vsphereclustertemplates, vspheredeploymentzones, vspherefailuredomains, vspheremachines, vspheremachinetemplates,
  vspherevms]
install.istio.io: [istiooperators]
ipam.cluster.x-k8s.io: [globalinclusterippools, globalinclusterprefixpools, inclusterippools, inclusterprefixpools,
  ipaddressclaims, ipaddresses]
job.min.io: [miniojobs]
jobset.x-k8s.io: [jobsets]
k8s.keycloak.org: [keycloaks]
k8s.mariadb.com: [backups, connections, databases, externalmariadbs, grants, mariadbs, maxscales, physicalbackups,
  pointintimerecoveries, restores, sqljobs, users]
kafka.strimzi.io: [kafkabridges, kafkaconnectors, kafkaconnects, kafkamirrormaker2s, kafkamirrormakers, kafkanodepools,
  kafkarebalances, kafkas, kafkatopics, kafkausers]
kargo.akuity.io: [clusterconfigs, freights, projectconfigs, projects, promotionrequests, promotions, stages, targets,
  warehouses]
karpenter.azure.com: [aksnodeclasses]
karpenter.k8s.aws: [awsnodetemplates, ec2nodeclasses]
karpenter.sh: [machines, nodeclaims, nodeoverlays, nodepools, provisioners]
keda.sh: [scaledjobs, scaledobjects]
keyvault.azure.com: [vaults]
kibana.k8s.elastic.co: [kibanas]
kro.run: [resourcegraphdefinitions]
kubeflow.org: [experiments, jaxjobs, mpijobs, notebooks, paddlejobs, profiles, pytorchjobs, suggestions, tfjobs, trials,
  xgboostjobs]
kubevirt.io: [kubevirts, virtualmachineinstancemigrations, virtualmachineinstancepresets,
  virtualmachineinstancereplicasets, virtualmachineinstances, virtualmachines]
kueue.x-k8s.io: [admissionchecks, clusterqueues, cohorts, localqueues, multikueueclusters, workloads]
kustomize.toolkit.fluxcd.io: [kustomizations]
kyverno.io: [cleanuppolicies, clustercleanuppolicies, clusterpolicies, globalcontextentries, policies, policyexceptions]
lambda.aws.upbound.io: [codesigningconfigs]
logstash.k8s.elastic.co: [logstashes]
longhorn.io: [backingimagedatasources, backingimagemanagers, backingimages, backupbackingimages, backups, backuptargets,
  backupvolumes, enginefrontends, engineimages, engines, instancemanagers, nodes, orphans, recurringjobs, replicas,
  settings, sharemanagers, snapshots, supportbundles, systembackups, systemrestores, volumeattachments, volumes]
managedidentity.azure.com: [federatedidentitycredentials, userassignedidentities]
maps.k8s.elastic.co: [elasticmapsservers]
metallb.io: [bfdprofiles, bgpadvertisements, communities, configurationstates, ipaddresspools, l2advertisements,
  metallbs]
minio.min.io: [tenants]
mongodb.com: [mongodb, mongodbmulticluster, mongodbusers, opsmanagers]
mongodbcommunity.mongodb.com: [mongodbcommunity]
monitoring.coreos.com: [alertmanagerconfigs, alertmanagers, podmonitors, probes, prometheusagents, prometheuses,
  prometheusrules, scrapeconfigs, servicemonitors, thanosrulers]
multicluster.x-k8s.io: [serviceexports, serviceimports]
mutations.gatekeeper.sh: [assign, assignimage, assignmetadata, modifyset]
network.azure.com: [applicationgateways, applicationsecuritygroups, bastionhosts, dnsforwardingrulesets,
  dnsforwardingrulesetsforwardingrules, dnsforwardingrulesetsvirtualnetworklinks, dnsresolvers,
  dnsresolversinboundendpoints, dnsresolversoutboundendpoints, dnszones, dnszonesaaaarecords, dnszonesarecords,
  dnszonescaarecords, dnszonescnamerecords, dnszonesmxrecords, dnszonesnsrecords, dnszonesptrrecords,
  dnszonessrvrecords, dnszonestxtrecords, loadbalancers, loadbalancersinboundnatrules, natgateways, networkinterfaces,
  networksecuritygroups, networksecuritygroupssecurityrules, privatednszones, privatednszonesaaaarecords,
  privatednszonesarecords, privatednszonescnamerecords, privatednszonesmxrecords, privatednszonesptrrecords,
  privatednszonessrvrecords, privatednszonestxtrecords, privatednszonesvirtualnetworklinks, privateendpoints,
  privateendpointsprivatednszonegroups, privatelinkservices, publicipaddresses, publicipprefixes, routetables,
  routetablesroutes, trafficmanagerprofiles, trafficmanagerprofilesazureendpoints,
  trafficmanagerprofilesexternalendpoints, trafficmanagerprofilesnestedendpoints, virtualnetworkgateways,
  virtualnetworks, virtualnetworkssubnets, virtualnetworksvirtualnetworkpeerings, webapplicationfirewallpolicies]
networking.gke.io: [fqdnnetworkpolicies, frontendconfigs, gcpbackendpolicies, gcpgatewaypolicies, gcproutingextensions,
  gcptrafficdistributionpolicies, gcptrafficextensions, gcpwasmplugins, gkeiproutes, gkenetworkparamsets,
  healthcheckpolicies, lbpolicies, managedcertificates, networkloggings, networks, nodetopologies, serviceattachments,
  servicefunctionchains, servicenetworkendpointgroups, trafficselectors]
networking.istio.io: [destinationrules, envoyfilters, gateways, proxyconfigs, serviceentries, sidecars, virtualservices,
  workloadentries, workloadgroups]
notification.toolkit.fluxcd.io: [alerts, receivers]
nvidia.com: [clusterpolicies, gpuclusters, nvidiadrivers]
ocs.openshift.io: [ocsinitializations, storageautoscalers, storageclusters, storageconsumers, storageprofiles,
  storagerequests]
opentelemetry.io: [clusterobservabilities, instrumentations, opampbridges, opentelemetrycollectors, targetallocators]
operator.knative.dev: [knativeeventings, knativeservings]
operator.openshift.io: [authentications, cloudcredentials, clusterapis, clustercsidrivers, clusterversionoperators,
  configs, consoles, csisnapshotcontrollers, dnses, etcdbackups, etcds, imagecontentsourcepolicies, ingresscontrollers,
  insightsoperators, kubeapiservers, kubecontrollermanagers, kubeschedulers, kubestorageversionmigrators,
  machineconfigurations, networks, olms, openshiftapiservers, openshiftcontrollermanagers, servicecas, storages]
operator.tigera.io: [amazoncloudintegrations, apiservers, applicationlayers, authentications, compliances,
  egressgateways, goldmanes, installations, intrusiondetections, istios, logcollectors, logstorages,
  managementclusterconnections, managementclusters, managers, monitors, packetcaptureapis, packetcaptures,
  policyrecommendations, tenants, tigerastatuses, whiskers]
operator.victoriametrics.com: [vlagents, vlclusters, vlogs, vlsingles, vmagents, vmalertmanagerconfigs, vmalertmanagers,
  vmalerts, vmanomalies, vmanomalyconfigs, vmauths, vmclusters, vmdistributed, vmnodescrapes, vmpodscrapes, vmprobes,
  vmrules, vmscrapeconfigs, vmservicescrapes, vmsingles, vmstaticscrapes, vtclusters, vtsingles]
operators.coreos.com: [catalogsources, clusterserviceversions, installplans, olmconfigs, operatorconditions,
  operatorgroups, operators, subscriptions]
ops.crossplane.io: [cronoperations, operations, watchoperations]
pg.percona.com: [perconapgbackups, perconapgclusters, perconapgrestores]
pgv2.percona.com: [perconapgbackups, perconapgclusters, perconapgrestores, perconapgupgrades]
pkg.crossplane.io: [configurationrevisions, configurations, controllerconfigs, deploymentruntimeconfigs,
  functionrevisions, functions, imageconfigs, locks, providerrevisions, providers]
platform.confluent.io: [clusterlinks, cmfrestclasses, confluentrolebindings, connectors, connects, controlcenters,
  flinkapplications, flinkcomputepools, flinkenvironments, flinkenvironmentsecretmappings, flinkkafkacatalogs,
  flinkkafkadatabases, flinksecrets, flinkstatements, gateways, kafkarestclasses, kafkarestproxies, kafkas, kafkatopics,
  kraftcontrollers, kraftmigrationjobs, ksqldbs, schemaexporters, schemaimporters, schemaregistries, schemas, usmagents,
  zookeepers]
policy.kruise.io: [podunavailablebudgets]
postgres-operator.crunchydata.com: [crunchybridgeclusters, pgadmins, pgupgrades, postgresclusters]
postgresql.cnpg.io: [backups, clusterimagecatalogs, clusters, databaseroles, databases, failoverquorums, imagecatalogs,
  poolers, publications, scheduledbackups, subscriptions]
projectcontour.io: [contourconfigurations, contourdeployments, extensionservices, httpproxies,
  tlscertificatedelegations]
protection.crossplane.io: [clusterusages, usages]
ps.percona.com: [perconaservermysqlbackups, perconaservermysqlrestores, perconaservermysqls]
psmdb.percona.com: [perconaservermongodbbackups, perconaservermongodbrestores, perconaservermongodbs]
pubsub.cnrm.cloud.google.com: [pubsubschemas, pubsubsnapshots, pubsubsubscriptions, pubsubtopics]
pxc.percona.com: [perconaxtradbclusterbackups, perconaxtradbclusterrestores, perconaxtradbclusters]
rabbitmq.com: [bindings, exchanges, federations, operatorpolicies, permissions, policies, queues, rabbitmqclusters,
  schemareplications, shovels, superstreams, topicpermissions, users, vhosts]
ray.io: [rayclusters, raycronjobs, rayjobs, rayservices]
rds.aws.crossplane.io: [dbclusterparametergroups, dbclusters, dbinstanceroleassociations, dbinstances,
  dbparametergroups, globalclusters, optiongroups]
rds.aws.m.upbound.io: [instances]
rds.services.k8s.aws: [dbinstances]
redis.redis.opstreelabs.in: [redis, redisclusters, redisreplications, redissentinels]
resources.azure.com: [resourcegroups]
rollouts.kruise.io: [batchreleases, rollouts, trafficroutings]
route53.aws.crossplane.io: [hostedzones, resourcerecordsets]
runtime.cluster.x-k8s.io: [extensionconfigs]
s3.aws.crossplane.io: [bucketpolicies, buckets]
s3.aws.m.upbound.io: [buckets]
s3.aws.upbound.io: [bucketaccelerateconfigurations, bucketacls, bucketanalyticsconfigurations, bucketcorsconfigurations,
  bucketintelligenttieringconfigurations, bucketinventories, bucketlifecycleconfigurations, bucketloggings,
  bucketmetrics, bucketnotifications, bucketobjectlockconfigurations, bucketownershipcontrols, bucketpolicies,
  bucketpublicaccessblocks, bucketreplicationconfigurations, bucketrequestpaymentconfigurations, buckets,
  bucketserversideencryptionconfigurations, bucketversionings, bucketwebsiteconfigurations, directorybuckets]
s3.services.k8s.aws: [buckets]
secrets.hashicorp.com: [csisecrets, hcpauths, hcpvaultsecretsapps, secrettransformations, vaultauthglobals, vaultauths,
  vaultconnections, vaultdynamicsecrets, vaultpkisecrets, vaultstaticsecrets]
security.istio.io: [authorizationpolicies, peerauthentications, requestauthentications]
servicebus.azure.com: [namespaces, namespacesauthorizationrules, namespacesqueues, namespacestopics,
  namespacestopicssubscriptions, namespacestopicssubscriptionsrules, topicauthorizationrules]
serving.knative.dev: [configurations, domainmappings, revisions, routes, services]
serving.kserve.io: [clusterservingruntimes, clusterstoragecontainers, inferencegraphs, inferenceservices,
  localmodelcaches, localmodelnodegroups, localmodelnodes, servingruntimes, trainedmodels]
snapshot.storage.k8s.io: [volumesnapshotclasses, volumesnapshotcontents, volumesnapshots]
source.toolkit.fluxcd.io: [buckets, externalartifacts, gitrepositories, helmcharts, helmrepositories, ocirepositories]
sparkoperator.k8s.io: [scheduledsparkapplications, sparkapplications, sparkconnects]
sql.azure.com: [servers, serversadministrators, serversadvancedthreatprotectionsettings, serversauditingsettings,
  serversazureadonlyauthentications, serversconnectionpolicies, serversdatabases,
  serversdatabasesadvancedthreatprotectionsettings, serversdatabasesauditingsettings,
  serversdatabasesbackuplongtermretentionpolicies, serversdatabasesbackupshorttermretentionpolicies,
  serversdatabasessecurityalertpolicies, serversdatabasestransparentdataencryptions,
  serversdatabasesvulnerabilityassessments, serverselasticpools, serversfailovergroups, serversfirewallrules,
  serversipv6firewallrules, serversoutboundfirewallrules, serverssecurityalertpolicies, serversvirtualnetworkrules,
  serversvulnerabilityassessments, users]
sql.cnrm.cloud.google.com: [sqldatabases, sqlinstances]
sqs.aws.upbound.io: [queuepolicies, queueredriveallowpolicies, queueredrivepolicies, queues]
sqs.services.k8s.aws: [queues]
stackconfigpolicy.k8s.elastic.co: [stackconfigpolicies]
stacks.crossplane.io: [clusterstackinstalls, stackinstalls, stacks]
storage.azure.com: [storageaccounts, storageaccountsblobservices, storageaccountsblobservicescontainers,
  storageaccountsfileservices, storageaccountsfileservicesshares, storageaccountsmanagementpolicies,
  storageaccountsqueueservices, storageaccountsqueueservicesqueues, storageaccountstableservices,
  storageaccountstableservicestables]
sts.min.io: [policybindings]
syncset.gatekeeper.sh: [syncsets]
tekton.dev: [clustertasks, customruns, pipelineruns, pipelines, stepactions, taskruns, tasks, verificationpolicies]
telemetry.istio.io: [telemetries]
templates.gatekeeper.sh: [constrainttemplates]
trainer.kubeflow.org: [optimizationjobs, trainjobs]
vault.banzaicloud.com: [vaults]
velero.io: [backuprepositories, backups, backupstoragelocations, datadownloads, datauploads, deletebackuprequests,
  podvolumebackups, podvolumerestores, restores, schedules, serverstatusrequests, volumesnapshotlocations]
