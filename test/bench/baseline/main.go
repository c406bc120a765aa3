// Command baseline is what the benchmarks compare Vitals with.
//
//	baseline informer KUBECONFIG GROUP RESOURCE   a plain dynamic informer; prints "synced"
//	baseline typed KUBECONFIG                     typed informers of pods, their owners, Services and Nodes; prints "synced"
//	baseline gin ADDRESS                          a bare gin handler
package main

import (
	"fmt"
	"log"
	"net/http"
	"os"

	"github.com/gin-gonic/gin"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/dynamic/dynamicinformer"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/tools/clientcmd"
)

func main() {
	if os.Args[1] == "gin" {
		gin.SetMode(gin.ReleaseMode)
		router := gin.New()
		router.GET("/", func(c *gin.Context) { c.String(http.StatusOK, "ok\n") })
		log.Fatal(router.Run(os.Args[2]))
	}

	config, err := clientcmd.BuildConfigFromFlags("", os.Args[2])
	if err != nil {
		log.Fatal(err)
	}
	if os.Args[1] == "typed" {
		config.QPS = -1
		factory := informers.NewSharedInformerFactory(kubernetes.NewForConfigOrDie(config), 0)
		core, apps := factory.Core().V1(), factory.Apps().V1()
		pods := core.Pods().Informer()
		core.Services().Informer()
		core.Nodes().Informer()
		core.Namespaces().Informer()
		apps.Deployments().Informer()
		apps.ReplicaSets().Informer()
		factory.Start(nil)
		factory.WaitForCacheSync(nil)
		fmt.Println("synced", len(pods.GetStore().ListKeys()))
		select {}
	}
	resource := schema.GroupVersionResource{Group: os.Args[3], Version: "v1", Resource: os.Args[4]}
	informer := dynamicinformer.NewFilteredDynamicInformer(dynamic.NewForConfigOrDie(config), resource, "", 0, nil, nil).Informer()
	go informer.Run(nil)
	cache.WaitForCacheSync(nil, informer.HasSynced)
	fmt.Println("synced", len(informer.GetStore().ListKeys()))
	select {}
}
