package kube

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"
)

// Objects reads and writes single objects of one kind, each as a T. It stands in for client-go's typed
// clients, any one of which links every Kubernetes type into the program.
type Objects[T any] struct {
	collection Collection
	resource   dynamic.NamespaceableResourceInterface
}

// NewObjects makes no request yet. It keeps to config's timeout and rate limit.
func NewObjects[T any](config *rest.Config, collection Collection) (*Objects[T], error) {
	client, err := dynamic.NewForConfig(config)
	if err != nil {
		return nil, err
	}
	resource := schema.GroupVersionResource{Group: collection.Group, Version: collection.Version, Resource: collection.Resource}
	return &Objects[T]{collection, client.Resource(resource)}, nil
}

// Get reads an object of the collection's namespace.
func (o *Objects[T]) Get(ctx context.Context, name string) (*T, error) {
	return typed[T](o.resource.Namespace(o.collection.Namespace).Get(ctx, name, metav1.GetOptions{}))
}

// Create gives the object as the server has stored it, in the namespace that it names.
func (o *Objects[T]) Create(ctx context.Context, object *T, options metav1.CreateOptions) (*T, error) {
	body, err := o.untyped(object)
	if err != nil {
		return nil, err
	}
	return typed[T](o.resource.Namespace(body.GetNamespace()).Create(ctx, body, options))
}

// Update replaces an object, so T must have all of its kind's fields.
func (o *Objects[T]) Update(ctx context.Context, object *T, options metav1.UpdateOptions) (*T, error) {
	body, err := o.untyped(object)
	if err != nil {
		return nil, err
	}
	return typed[T](o.resource.Namespace(body.GetNamespace()).Update(ctx, body, options))
}

// Apply is a server-side apply of the fields that are set.
func (o *Objects[T]) Apply(ctx context.Context, object *T, options metav1.ApplyOptions) (*T, error) {
	body, err := o.untyped(object)
	if err != nil {
		return nil, err
	}
	return typed[T](o.resource.Namespace(body.GetNamespace()).Apply(ctx, body.GetName(), body, options))
}

func (o *Objects[T]) untyped(object *T) (*unstructured.Unstructured, error) {
	fields, err := runtime.DefaultUnstructuredConverter.ToUnstructured(object)
	body := &unstructured.Unstructured{Object: fields}
	body.SetAPIVersion(o.collection.apiVersion())
	body.SetKind(o.collection.Kind)
	return body, err
}

func typed[T any](answer *unstructured.Unstructured, err error) (*T, error) {
	if err != nil {
		return nil, err
	}
	object := new(T)
	return object, runtime.DefaultUnstructuredConverter.FromUnstructured(answer.Object, object)
}
