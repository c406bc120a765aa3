tests:
- inputPath: testdata/flexibleserver-ready.yaml
  healthStatus: {status: Healthy, message: "Succeeded"}
- inputPath: testdata/flexibleserver-reconciling.yaml
  healthStatus: {status: Progressing, message: "Reconciling: The resource is in the process of being reconciled by the operator"}
- inputPath: testdata/flexibleserver-owner-on-its-way.yaml
  now: "2026-03-10T12:00:00Z"
  healthStatus: {status: Progressing, message: "WaitingForOwner: Owner \"shop, Group/Kind: resources.azure.com/ResourceGroup\" cannot be found. Progress is blocked until the owner is created."}
  cause: [{group: resources.azure.com, kind: ResourceGroup, name: shop}]
- inputPath: testdata/flexibleserver-owner-never-came.yaml
  healthStatus: {status: Degraded, message: "WaitingForOwner: Owner \"shop, Group/Kind: resources.azure.com/ResourceGroup\" cannot be found. Progress is blocked until the owner is created."}
  cause: [{group: resources.azure.com, kind: ResourceGroup, name: shop}]
- inputPath: testdata/flexibleserver-edit-refused.yaml
  healthStatus: {status: Degraded, message: "InvalidParameterValue: Storage size cannot be decreased"}
- inputPath: testdata/storageaccount-ready.yaml
  healthStatus: {status: Healthy, message: "Succeeded"}
- inputPath: testdata/storageaccount-not-authorized.yaml
  healthStatus: {status: Degraded, message: "AuthorizationFailed: The client does not have authorization to perform action Microsoft.Storage/storageAccounts/write"}
- inputPath: testdata/exports.yaml
  healthStatus: {status: Progressing, message: "Reconciling"}
