package leader

import (
	"context"

	coordinationv1 "k8s.io/api/coordination/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Barred finds out by a dry run whether this replica can never lead, for lack of rights or of the
// Lease's namespace. It returns an error where it cannot tell.
func (e *Election) Barred(ctx context.Context) (bool, error) {
	leases, dryRun := e.lock.leases, []string{metav1.DryRunAll}
	lease, err := leases.Get(ctx, e.lock.meta.Name)
	if apierrors.IsNotFound(err) {
		_, err = leases.Create(ctx, &coordinationv1.Lease{ObjectMeta: e.lock.meta}, metav1.CreateOptions{DryRun: dryRun})
	} else if err == nil {
		_, err = leases.Update(ctx, lease, metav1.UpdateOptions{DryRun: dryRun})
	}
	if apierrors.IsForbidden(err) || apierrors.IsNotFound(err) {
		return true, nil
	}
	if isLostRace(err) {
		return false, nil
	}
	return false, err
}
